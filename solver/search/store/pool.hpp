// Memory that is handed out in order, and given back all at once.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "solver/search/store/heap.hpp"

namespace twixt::search {

// For one thread at a time. No destructors are run.
class Pool {
 public:
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  template <class Thing>
  Thing* make(std::size_t count = 1) {
    static_assert(std::is_trivially_destructible_v<Thing> && alignof(Thing) <= kAlignment);
    const std::size_t size = (count * sizeof(Thing) + kAlignment - 1) / kAlignment * kAlignment;
    if (size > left_) {
      constexpr std::size_t kLeastChunk = 1024;
      left_ = std::max(size, bytes_ >= 2 * kLargePage ? kLargePage : std::max(bytes_ / 4, kLeastChunk));
      next_ = chunks_.emplace_back(left_).data();
      bytes_ += left_;
    }
    auto* things = reinterpret_cast<Thing*>(next_);
    next_ += size;
    left_ -= size;
    std::uninitialized_value_construct_n(things, count);
    return things;
  }

 private:
  static constexpr std::size_t kAlignment = 8;

  std::vector<LargeVector<std::byte>> chunks_;
  std::byte* next_ = nullptr;
  std::size_t left_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace twixt::search
