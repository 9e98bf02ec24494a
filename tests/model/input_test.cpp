#include "solver/model/input.hpp"
#include "tests/model/graphs.hpp"
#include "tests/support/catch.hpp"

namespace twixt::testing {
namespace {

// The plain twin of Node::possible.
bool is_possible(const Position& position, Colour colour, const Link& link) {
  for (const Hole end : {link.upper, link.lower}) {
    if (!position.board().may_use(colour, end) || position.peg_at(end) == opponent(colour)) return false;
  }
  if (position.is_crossed_by(opponent(colour), link)) return false;
  if (position.rules() == Rules::NoRemoval && position.is_crossed_by(colour, link)) return false;
  const bool relinks = position.rules() == Rules::Standard && !position.free_holes(colour).empty();
  return relinks || position.has_link(link) || !position.peg_at(link.upper) || !position.peg_at(link.lower);
}

TEST_CASE("a cell's steps are the links that are possible, seen from the mover's side") {
  for (const Position& position : positions_for_the_model()) {
    const auto real = [&](Hole hole) {
      return position.to_move() == Colour::White ? hole : transposed(hole);
    };
    for (const model::Cell& cell : graph_of(position, Goal::chain(Colour::Black)).cells) {
      const Hole hole = position.board().hole(cell.hole);
      REQUIRE(real({cell.column, cell.row}) == hole);
      for (const std::size_t role : {model::kMover, model::kWaiter}) {
        const Colour colour = role == model::kMover ? position.to_move() : opponent(position.to_move());
        int steps = 0;
        int ready = 0;
        for (std::size_t i = 0; i < kKnightSteps.size(); ++i) {
          const Hole next = hole + real(kKnightSteps[i]);
          if (!is_possible(position, colour, Link::between(hole, next))) continue;
          steps |= 1 << i;
          if (position.peg_at(next)) ready |= 1 << i;
        }
        REQUIRE(cell.outlook[role].steps == steps);
        REQUIRE(cell.outlook[role].ready == ready);
      }
    }
  }
}

TEST_CASE("each neighbour looks back through the opposite tap") {
  // The training's backward pass relies on this.
  const auto input = std::make_unique<model::Input>();
  for (const Position& position : positions_for_the_model()) {
    model::encode(graph_of(position, Goal::chain(Colour::White)), *input);
    int one_way = 0;
    for (int cell = 0; cell < input->cells; ++cell) {
      for (int tap = 0; tap < model::kTaps; ++tap) {
        const int other = input->taps[cell][tap];
        if (other != 0 && input->taps[other - 1][model::kOppositeTap[tap]] != cell + 1) ++one_way;
      }
    }
    REQUIRE(one_way == 0);
  }
}

}  // namespace
}  // namespace twixt::testing
