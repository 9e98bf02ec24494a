// Local questions: can this peg's group reach that border, or that other group?
#pragma once

#include "solver/analysis/solve.hpp"

namespace twixt {

struct ConnectionCase {
  std::optional<bool> connects{};  // empty if a limit was reached
  // Of the side to move, if it gets its way: the peg that connects, or the one that cuts.
  std::optional<Move> move{};
  std::vector<Hole> zone{};  // the vacant holes that the proof needs
};

struct Connection {
  Colour owner = Colour::White;
  ConnectionCase moving_first{};
  ConnectionCase moving_second{};
  std::uint64_t nodes = 0;
};

// Whose turn it is in `position` does not matter. Throws RuleError unless `from` holds a peg and `to` is a
// border or another peg of the same side, or if the board is too large to solve.
Connection solve_connection(Solver& solver, const Position& position, Hole from, const Anchor& to,
                            const Limits& limits = {});

}  // namespace twixt
