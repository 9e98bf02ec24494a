// Local questions and the must-play set.
#include <algorithm>

#include "solver/analysis/connection.hpp"
#include "solver/analysis/must_play.hpp"
#include "tests/analysis/truth.hpp"

namespace twixt::testing {
namespace {

void check_case(const ConnectionCase& answer, const Position& position, const Goal& goal) {
  const std::optional<Colour> winner = reference::solve_goal(position, goal, 20'000).winner;
  REQUIRE(answer.connects.has_value());
  if (!winner) return;
  REQUIRE(answer.connects == (winner == goal.attacker));
  if (answer.move)
    REQUIRE(reference::solve_goal(position.after(*answer.move), goal, 20'000).winner != opponent(*winner));
}

TEST_CASE("a connection is answered for moving first and moving second") {
  for_easy_samples(sample_count(10), [](Solver& solver, const Sample& sample) {
    const Position& position = sample.position;
    const Colour owner = position.to_move();
    const std::vector<Hole> pegs = position.pegs(owner);
    if (pegs.size() < 2) return;
    for (const Anchor& to : {Anchor(borders_of(owner)[1]), Anchor(pegs.back())}) {
      const Connection connection = solve_connection(solver, position, pegs.front(), to);
      const Goal goal{owner, pegs.front(), to};
      check_case(connection.moving_first, position, goal);
      check_case(connection.moving_second, position.with_turn(opponent(owner)), goal);
    }
  });
}

TEST_CASE("a lone peg on the third row of 24x24 reaches the top") {
  Solver solver;
  const Position position = parse_position_line("24x24 standard l3").position;
  const Connection connection = solve_connection(solver, position, {11, 2}, Border::Top);
  REQUIRE(connection.moving_first.connects == true);
  REQUIRE(connection.moving_second.connects == true);
  REQUIRE_FALSE(connection.moving_second.zone.empty());
  const Connection far = solve_connection(solver, position, {11, 2}, Border::Bottom, {.nodes = 10});
  REQUIRE_FALSE(far.moving_first.connects.has_value());
  REQUIRE_FALSE(far.moving_second.connects.has_value());
}

TEST_CASE("a connection needs two ends of one colour") {
  Solver solver;
  const Position position = parse_position_line("8x8 pp d4 e6").position;
  REQUIRE_THROWS_AS(solve_connection(solver, position, {0, 0}, Border::Top), RuleError);
  REQUIRE_THROWS_AS(solve_connection(solver, position, {3, 3}, Border::Left), RuleError);
  REQUIRE_THROWS_AS(solve_connection(solver, position, {3, 3}, Hole{4, 5}), RuleError);
  REQUIRE_THROWS_AS(solve_connection(solver, position, {3, 3}, Hole{3, 3}), RuleError);
  REQUIRE_THROWS_AS(solve_connection(solver, position, {3, 3}, Hole{30, 50}), RuleError);
}

TEST_CASE("every hole outside the must-play set loses") {
  std::size_t dropped = 0;
  for_easy_samples(sample_count(20), [&](Solver& solver, const Sample& sample) {
    const Position& position = sample.position;
    if (position.state() != State::Open) return;
    const MustPlay must_play = find_must_play(solver, position);
    REQUIRE(must_play.threatened.has_value());
    if (must_play.threatened == false) REQUIRE(must_play.holes == position.legal_holes());
    for (const Hole hole : position.legal_holes()) {
      if (std::ranges::count(must_play.holes, hole) != 0) continue;
      INFO(name(hole));
      REQUIRE(allows(truth_of(position, hole), win_for(opponent(position.to_move()))));
      ++dropped;
    }
  });
  REQUIRE(dropped > 0);
}

}  // namespace
}  // namespace twixt::testing
