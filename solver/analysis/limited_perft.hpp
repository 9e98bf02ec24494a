// Perft with a deadline.
#pragma once

#include <future>

#include "solver/game/perft.hpp"
#include "solver/search/limits.hpp"

namespace twixt {

// The count runs on a thread of its own, while this one watches the limits and reports progress as 0 nodes.
inline std::optional<std::uint64_t> limited_perft(const Position& position, int depth, const Limits& limits) {
  std::atomic<bool> stop = false;
  auto count = std::async(std::launch::async, [&] { return perft(position, depth, &stop); });
  while (count.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
    if (limits.expired()) stop = true;
    if (limits.on_progress) limits.on_progress(0);
  }
  return count.get();
}

}  // namespace twixt
