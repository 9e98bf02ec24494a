// Strategies, replayed against every defence; and the defence that a main line shows.
#include "solver/analysis/strategy.hpp"

#include "tests/analysis/truth.hpp"

namespace twixt::testing {
namespace {

struct Replay {
  Colour planner;
  bool must_win;
  std::mt19937_64& random;

  // Every defence for `full` of the opponent's moves, and then a random one. Returns the games played.
  int from(Position position, StrategyPlayer player, std::optional<Hole> last, int full) const {
    for (; position.state() == State::Open && position.to_move() == planner; last.reset()) {
      const std::optional<Move> move = player.move(position, last);
      if (!move) FAIL("no move in " << position_line(position));
      position.play(move.value());
    }
    if (position.state() != State::Open) {
      if (position.winner() != planner && (must_win || position.winner()))
        FAIL("failed in " << position_line(position));
      return 1;
    }
    if (full == 0) {
      const Move move = random_move(position, random);
      return from(position.after(move), player, move.hole, 0);
    }
    int games = 0;
    for (const Hole hole : position.legal_holes()) {
      for (const Move& move : link_choices(position, hole))
        games += from(position.after(move), player, hole, full - 1);
    }
    return games;
  }
};

int replay_strategy(Solver& solver, const Position& position, int full) {
  const Solution solution = solver.solve(position, {.line = false});
  const Strategy strategy = strategy_of(solution, 1000);
  REQUIRE(strategy.is_whole);
  REQUIRE(strategy.plans.size() == (solution.value() == Value::Draw ? 2 : 1));
  std::mt19937_64 random = seeded_random(position.rules());
  int games = 0;
  for (const std::size_t plan : strategy.plans) {
    const Replay replay{strategy.steps[plan].planner, solution.value() != Value::Draw, random};
    games += replay.from(position, StrategyPlayer(strategy, plan), std::nullopt, full);
  }
  return games;
}

TEST_CASE("a strategy holds against every defence on small boards") {
  Solver solver({.prover = {.keep_proofs = true}});
  for (const Rules rules : kAllRules) {
    for (const char* line : {"5x4", "5x5 c3 c2 b3", "6x6 c3"}) {
      INFO(line << ' ' << name(rules));
      REQUIRE(replay_strategy(solver, parse_position_line(line, {.rules = rules}).position,
                              kIsSanitized ? 1 : 100) > 0);
    }
    REQUIRE(replay_strategy(solver, parse_position_line("8x8 d4", {.rules = rules}).position,
                            kIsSanitized ? 1 : 2) > 40);
  }
}

TEST_CASE("the strategies of random positions hold") {
  for_easy_samples(sample_count(10),
                   [](Solver& solver, const Sample& sample) {
                     if (sample.position.state() == State::Open)
                       replay_strategy(solver, sample.position, kIsSanitized ? 1 : 2);
                   },
                   {.prover = {.keep_proofs = true}});
}

TEST_CASE("a few answers cover every reply, and each wins") {
  Solver solver({.prover = {.keep_proofs = true}});
  for (const auto& [line, most] : {std::pair("6x6 c3", 4U), {"8x8 d4", 8U}}) {
    const Position position = parse_position_line(line).position;
    const Strategy strategy = strategy_of(solver.solve(position, {.line = false}), 1);
    const std::vector<AnswerGroup> groups = first_answers(strategy, strategy.plans.at(0), position);
    CHECK(groups.size() <= most);
    std::vector<Hole> covered;
    for (const AnswerGroup& group : groups) {
      for (const Hole hole : group.against) {
        covered.push_back(hole);
        REQUIRE(solver.value(position.after({hole}).after(group.move)) == Value::White);
      }
    }
    std::ranges::sort(covered);
    CHECK(covered == position.legal_holes());
  }
}

TEST_CASE("the default defence is a longest one") {
  Solver solver;
  for (const char* line : {"6x6 pp c3", "7x7 pp d4", "8x8 standard d4"}) {
    if (kIsSanitized && line[0] != '6') continue;
    INFO(line);
    const Position position = parse_position_line(line).position;
    const Position after = position.after(solver.solve(position).best().value());
    CHECK(solver.solve(after, {.distance = true}).distance.value() + 1 ==
          solver.solve(position, {.distance = true}).distance);
  }
}

}  // namespace
}  // namespace twixt::testing
