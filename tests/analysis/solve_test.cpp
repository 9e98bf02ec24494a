// Main lines, distances and the values of moves.
#include <algorithm>
#include <map>

#include "tests/analysis/truth.hpp"

namespace twixt::testing {
namespace {

// The moves are played as a user would feed them back: as text.
void check_line(const Position& position, const Solution& solution) {
  Position now = position;
  for (const Move& move : solution.line) {
    REQUIRE(now.state() == State::Open);
    now.play(parse_move(now, move_text(move)));
  }
  REQUIRE(solution.line_is_complete);
  REQUIRE(name(now.state()) == name(solution.value()));
}

void check_distance(Solver& solver, const Sample& sample) {
  const reference::Answer truth = truth_of(sample.position);
  if (truth.value == Value::Unknown) return;
  const Solution solution = solver.solve(sample.position, {.distance = true});
  REQUIRE(solution.distance == truth.distance);
  check_line(sample.position, solution);
  if (truth.distance) REQUIRE(std::ssize(solution.line) == *truth.distance);
}

class ReferenceOracle : public Oracle {
 public:
  [[nodiscard]] StoredAnswer look_up(const Position& position) const override {
    const reference::Answer answer = reference::solve_with_distance(position);
    return {answer.value, answer.distance};
  }
};

TEST_CASE("a main line keeps the value to the end of the game") {
  for_easy_samples(sample_count(8), [](Solver& solver, const Sample& sample) {
    const Solution solution = solver.solve(sample.position);
    REQUIRE(solution.value() == sample.value);
    check_line(sample.position, solution);
    Position now = sample.position;
    for (const Move& move : solution.line) {
      now.play(move);
      REQUIRE(allows(reference::solve(now, 20'000), sample.value));
    }
  });
}

TEST_CASE("distances agree with the reference search") {
  for_easy_samples(sample_count(4), check_distance);
  for_easy_samples(sample_count(30), check_distance, {.prover = {.techniques = {.patterns = false}}});
  for_easy_samples(sample_count(30), check_distance, {.prover = {.memory_mib = 1}});
}

TEST_CASE("distances agree on boards of several words") {
  Solver solver;
  for (const Rules rules : kAllRules) {
    std::mt19937_64 random = seeded_random(rules);
    for (const Board& board : {Board{12, 6}, Board{6, 22}}) {
      for (const Sample& sample : solved_samples(board, rules, sample_count(200), 100, random)) {
        INFO(position_line(sample.position));
        check_distance(solver, sample);
      }
    }
  }
}

TEST_CASE("each hole gets the value and distance of its best link choice") {
  for_easy_samples(sample_count(40), [](Solver& solver, const Sample& sample) {
    const Position& position = sample.position;
    const Solution solution = solver.solve(position, {.all_moves = true, .distance = true});
    REQUIRE(solution.is_complete);
    REQUIRE(solution.moves.size() == (position.state() == State::Open ? position.legal_holes().size() : 0));
    for (const MoveOutcome& move : solution.moves) {
      INFO(move_text(move.move));
      const reference::Answer truth = truth_of(position, move.move.hole);
      if (truth.value == Value::Unknown) continue;
      REQUIRE(move.value() == truth.value);
      REQUIRE(move.distance.value_or(0) == truth.distance.value_or(-1) + 1);
      const reference::Answer played = truth_of(position.after(move.move));
      REQUIRE(allows(played, truth.value));
      if (played.distance) REQUIRE(played.distance == truth.distance);
    }
  });
}

TEST_CASE("following the best move wins against any defence") {
  for (const Rules rules : kAllRules) {
    std::mt19937_64 random = seeded_random(rules);
    Solver solver;
    for (int game = 0; game < sample_count(100); ++game) {
      Position position = random_position({7, 7}, rules, 3, random);
      const std::optional<Colour> winner = winner_of(solver.value(position));
      while (winner && position.state() == State::Open) {
        INFO(position_line(position));
        position.play(position.to_move() == winner ? solver.solve(position).best().value()
                                                   : random_move(position, random));
      }
      REQUIRE(position.winner() == winner);
    }
  }
}

TEST_CASE("the best move of a lost position is the longest defence, near the end") {
  for_easy_samples(sample_count(8), [](Solver& solver, const Sample& sample) {
    const Position& position = sample.position;
    const reference::Answer truth = truth_of(position);
    if (position.state() != State::Open || truth.value != win_for(opponent(position.to_move()))) return;
    const reference::Answer after = truth_of(position.after(solver.solve(position).best().value()));
    if (after.distance) REQUIRE(*after.distance + 1 >= std::min(*truth.distance, 4));
  });
}

TEST_CASE("a limit leaves values open, and never rules out the true one") {
  for_easy_samples(sample_count(20), [](Solver& /*solver*/, const Sample& sample) {
    const Solution solution = Solver().solve(sample.position, {.all_moves = true}, {.nodes = 2});
    REQUIRE(solution.possible.has(sample.value));
    if (solution.value() == Value::Unknown) REQUIRE_FALSE(solution.is_complete);
  });
  const Openings openings = Solver().openings({12, 12}, Rules::Pp, {.nodes = 2});
  REQUIRE(openings.value() == Value::Unknown);
  REQUIRE(openings.swap_value == SwapValue::Unknown);
}

TEST_CASE("moves that take turns before a deadline get the same values") {
  const Position position = parse_position_line("7x7 no-removal c2").position;
  const Solution plain = Solver().solve(position, {.all_moves = true});
  const Solution timed = Solver().solve(position, {.all_moves = true}, {.deadline = Limits::in_seconds(1e6)});
  REQUIRE(timed.is_complete);
  REQUIRE(timed.value() == plain.value());
  REQUIRE(std::ranges::equal(plain.moves, timed.moves, {}, &Outcome::possible, &Outcome::possible));
}

TEST_CASE("a limit leaves no mirror image of a proved move open") {
  const Board board{8, 8};
  int open = 0;
  for (const std::uint64_t nodes : {10, 20, 40, 80}) {
    const Openings openings =
        Solver({.prover = {.keep_proofs = true}})
            .openings(board, Rules::Pp, {.deadline = Limits::in_seconds(1e6), .nodes = nodes});
    std::map<Hole, Value> values;
    for (const MoveOutcome& move : openings.moves) values[move.move.hole] = move.value();
    for (const auto& [hole, value] : values) {
      open += value == Value::Unknown ? 1 : 0;
      for (const Mirror mirror : mirrors_of(board))
        REQUIRE(values.at(mirrored(board, mirror, hole)) == value);
    }
  }
  REQUIRE(open > 0);
}

TEST_CASE("with swap the game is drawn if a first move draws, and else the second player's") {
  REQUIRE(Solver().openings({5, 5}, Rules::Pp).swap_value == SwapValue::Draw);
  const Openings six = Solver().openings({6, 6}, Rules::Pp);
  REQUIRE(six.value() == Value::White);
  REQUIRE(six.swap_value == SwapValue::Second);
}

TEST_CASE("stored answers are used in place of a search, and said to be") {
  const Position position = parse_position_line("5x5 standard b1 d2 c4").position;
  const Solution solution =
      Solver({.oracle = std::make_shared<ReferenceOracle>()}).solve(position, {.distance = true});
  REQUIRE(solution.from_table);
  REQUIRE(solution.value() == Value::Black);
  REQUIRE(solution.distance == 7);
  REQUIRE(solution.nodes == 0);
  check_line(position, solution);
}

}  // namespace
}  // namespace twixt::testing
