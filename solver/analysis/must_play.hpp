// The holes that answer the opponent's threat to win.
#pragma once

#include "solver/analysis/solve.hpp"

namespace twixt {

struct MustPlay {
  // Whether the opponent would win if the mover could pass; empty if a limit was reached.
  std::optional<bool> threatened{};
  std::optional<Move> threat{};  // the opponent's first move in that win
  // Every other legal hole is proved to lose. These may lose too, but not to what the threat's proof shows.
  std::vector<Hole> holes{};
  std::uint64_t nodes = 0;
};

// The more `solver` has already proved about the position, the fewer holes are left.
MustPlay find_must_play(Solver& solver, const Position& position, const Limits& limits = {});

}  // namespace twixt
