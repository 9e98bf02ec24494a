// The facts that a checkpoint or another process may want, until they are asked for.
#pragma once

#include <mutex>

#include "solver/search/fact.hpp"

namespace twixt::search {

template <int Words>
class Outbox {
 public:
  using Ref = FactRef<Words>;

  void add_answer(const Ref& fact) { add(fact); }

  void offer(const Ref& fact) {
    if (fact->work >= min_work_.load(std::memory_order_relaxed)) add(fact);
  }

  // Facts are collected from the first call on, by the threshold of the call before.
  std::vector<Ref> take(std::uint64_t min_work) {
    min_work_ = min_work;
    const std::scoped_lock lock(lock_);
    std::vector<Ref> facts;
    for (const auto& fact : std::exchange(waiting_, {})) {
      if (Ref alive = fact.lock()) facts.push_back(std::move(alive));
    }
    return facts;
  }

 private:
  // The references are weak, so that a prover whose stream nobody reads can still forget.
  void add(const Ref& fact) {
    const std::scoped_lock lock(lock_);
    if (waiting_.size() == waiting_.capacity()) {
      std::erase_if(waiting_, [](const auto& weak) { return weak.expired(); });
      waiting_.reserve(2 * waiting_.size());
    }
    waiting_.push_back(fact);
  }

  std::mutex lock_;
  std::vector<std::weak_ptr<const Fact<Words>>> waiting_;
  std::atomic<std::uint64_t> min_work_ = UINT64_MAX;
};

}  // namespace twixt::search
