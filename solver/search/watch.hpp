// Counts the nodes of one question across threads, and says when to stop.
#pragma once

#include "solver/search/limits.hpp"

namespace twixt::search {

class Watch {
 public:
  Watch(const Limits& limits, std::atomic<std::uint64_t>& nodes)
      : limits_(limits), nodes_(nodes), first_node_(nodes.load()), last_report_(Limits::Clock::now()) {}

  [[nodiscard]] std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed) - first_node_; }
  [[nodiscard]] bool is_over() const { return over_.load(std::memory_order_relaxed); }
  void end() { over_.store(true, std::memory_order_relaxed); }

  void add(std::uint64_t nodes) { nodes_.fetch_add(nodes, std::memory_order_relaxed); }

  void check() {
    if (limits_.expired() || (limits_.nodes && nodes() >= *limits_.nodes)) end();
  }

  // Only for the thread that asked the question.
  void report() {
    if (!limits_.on_progress || Limits::Clock::now() < last_report_ + limits_.progress_interval) return;
    limits_.on_progress(nodes_.load(std::memory_order_relaxed));
    last_report_ = Limits::Clock::now();
  }

 private:
  const Limits& limits_;
  std::atomic<std::uint64_t>& nodes_;
  std::uint64_t first_node_;
  Limits::Clock::time_point last_report_;
  std::atomic<bool> over_ = false;
};

}  // namespace twixt::search
