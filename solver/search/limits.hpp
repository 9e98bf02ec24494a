// When a search must give up, and how it reports on the way.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>

namespace twixt {

struct Limits {
  using Clock = std::chrono::steady_clock;

  std::optional<Clock::time_point> deadline{};
  std::optional<std::uint64_t> nodes{};     // for each question
  const std::atomic<bool>* stop = nullptr;  // may be set by another thread or a signal handler
  // Called after each `progress_interval` of a long question, on the thread that asked it, with the nodes
  // that the prover has searched in its life. It may call Prover::take_progress.
  std::function<void(std::uint64_t nodes)> on_progress{};
  Clock::duration progress_interval = std::chrono::milliseconds(100);

  static Clock::time_point in_seconds(double seconds) {
    constexpr double kCentury = 3.2e9;  // longer would overflow the clock
    return Clock::now() + std::chrono::duration_cast<Clock::duration>(
                              std::chrono::duration<double>(seconds < kCentury ? seconds : kCentury));
  }

  // Whether time is up or a stop was asked for.
  [[nodiscard]] bool expired() const {
    return (stop != nullptr && stop->load(std::memory_order_relaxed)) ||
           (deadline && Clock::now() >= *deadline);
  }
};

}  // namespace twixt
