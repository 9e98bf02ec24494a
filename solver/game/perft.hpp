// Counts of move sequences, for comparing rule implementations.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "solver/game/position.hpp"

namespace twixt {

// The number of sequences of exactly `depth` bare pegs. A won game is not extended; a dead draw is.
// Empty if `stop` was set before the count was complete.
std::optional<std::uint64_t> perft(const Position& position, int depth,
                                   const std::atomic<bool>* stop = nullptr);

}  // namespace twixt
