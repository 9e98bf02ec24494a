// A plain exhaustive search, against which the solver is tested. It follows the rules and nothing else: every
// hole, under `standard` every maximal set of links, and a memo on exact positions.
#pragma once

#include <cstdint>
#include <optional>

#include "solver/proof/lemma.hpp"

namespace twixt::reference {

// A node is a position whose moves were tried. Each takes about 100 bytes on 8x8 until the call returns.
inline constexpr std::uint64_t kDefaultNodeLimit = 5'000'000;

struct Answer {
  Value value = Value::Unknown;   // unknown if the node limit was reached
  std::optional<int> distance{};  // if it was asked for and someone wins
  std::uint64_t nodes = 0;
};

struct GoalAnswer {
  std::optional<Colour> winner{};  // empty if the node limit was reached
  std::uint64_t nodes = 0;
};

Answer solve(const Position& position, std::uint64_t node_limit = kDefaultNodeLimit);
Answer solve_with_distance(const Position& position, std::uint64_t node_limit = kDefaultNodeLimit);

// Who wins `goal`. In a local goal the defender may pass, and chains across the board end nothing.
GoalAnswer solve_goal(const Position& position, const Goal& goal,
                      std::uint64_t node_limit = kDefaultNodeLimit);

}  // namespace twixt::reference
