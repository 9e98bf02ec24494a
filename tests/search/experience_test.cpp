#include "solver/search/guide/experience.hpp"

#include "solver/notation/position_line.hpp"
#include "tests/support/catch.hpp"

namespace twixt::testing {
namespace {

TEST_CASE("a move that won against the odds gains most where it won, and its rival loses") {
  const Board board{10, 10};
  const search::Arena<2> arena(board, Rules::Pp);
  const auto node_of = [&](const char* line) {
    return search::Node<2>::of(arena, parse_position_line(line).position);
  };
  const auto at = [&](int column, int row) { return static_cast<std::int16_t>(board.index({column, row})); };
  const auto goal = search::BitGoal::chain(Colour::White);
  const auto first = node_of("10x10 pp c3 d4");
  const auto alike = node_of("10x10 pp c3 d4 i9 i8");
  const auto unlike = node_of("10x10 pp e3 c5");
  const std::int16_t winner = at(2, 3);
  const std::int16_t rival = at(4, 1);
  const std::array<search::RankedHole, 2> ranked{{{rival, 0}, {winner, 512}}};
  const search::Trail trail{at(3, 3), at(2, 2)};

  search::Experience<2> experience(board, 64);
  experience.learn({first, goal, trail}, ranked, at(7, 7), 1);  // a hole that was not ranked teaches nothing
  CHECK(experience.bonus({first, goal, trail}, rival) == 0);

  experience.learn({first, goal, trail}, ranked, winner, 1);
  const float there = experience.bonus({first, goal, trail}, winner);
  const float with_far_pegs = experience.bonus({alike, goal, {at(8, 7), at(8, 8)}}, winner);
  const float elsewhere = experience.bonus({unlike, goal, {at(2, 4), at(4, 2)}}, winner);
  CHECK(there > with_far_pegs);
  CHECK(with_far_pegs > elsewhere);
  CHECK(elsewhere > 0);
  CHECK(experience.bonus({first, goal, trail}, rival) == -there);
}

}  // namespace
}  // namespace twixt::testing
