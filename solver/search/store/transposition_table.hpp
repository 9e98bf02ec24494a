// What the search knows about the questions that it has met. The table grows up to a bound, and then the
// cheapest entries give way. It holds estimates, and lemmas that are matched against the position before use,
// so neither a lost entry nor a clash of keys can change a value.
#pragma once

#include <algorithm>
#include <mutex>

#include "solver/search/logic/bit_lemma.hpp"
#include "solver/search/store/heap.hpp"
#include "solver/search/store/keys.hpp"
#include "solver/search/store/plan.hpp"
#include "solver/search/store/spin_lock.hpp"

namespace twixt::search {

template <int Words>
struct Entry {
  Key key;
  LemmaRef<Words> lemma;  // once solved
  Estimate estimate;
  std::uint32_t work = 0;        // nodes spent here; 0 marks an empty entry
  Mirror mirror = Mirror::None;  // of the position that `lemma` and `plan` speak of
  std::uint8_t visitors = 0;     // threads at work below it
  Plan plan;
};

template <int Words>
class TranspositionTable {
 public:
  explicit TranspositionTable(std::size_t most_bytes)
      : most_buckets_(std::max<std::size_t>(1, most_bytes / kShards / sizeof(Bucket))) {}

  [[nodiscard]] std::size_t bytes() const { return bytes_.load(std::memory_order_relaxed); }

  // Calls `read(entry)` if there is one.
  template <class Read>
  bool find(const Key& key, Read read) {
    Shard& shard = shard_of(key);
    const std::scoped_lock lock(shard.lock);
    if (shard.buckets.empty()) return false;
    for (Entry<Words>& entry : bucket_of(shard, key)) {
      if (entry.key != key) continue;
      read(entry);
      return true;
    }
    return false;
  }

  // Calls `write(entry)`, with a fresh entry if there was none.
  template <class Write>
  void update(const Key& key, Write write) {
    Shard& shard = shard_of(key);
    const std::scoped_lock lock(shard.lock);
    if (shard.buckets.size() < most_buckets_ && 2 * shard.used >= shard.buckets.size() * kWays) grow(shard);
    write(place_for(shard, key));
  }

  // Drops the solved entries that took fewer than `work` nodes.
  void forget_lemmas_below(std::uint64_t work) {
    for (Shard& shard : shards_) {
      const std::scoped_lock lock(shard.lock);
      for (Bucket& bucket : shard.buckets) {
        for (Entry<Words>& entry : bucket) {
          if (!entry.lemma || entry.work >= work) continue;
          entry = {};
          --shard.used;
        }
      }
    }
  }

 private:
  static constexpr std::size_t kWays = 4;
  static constexpr std::size_t kShards = 64;
  using Bucket = std::array<Entry<Words>, kWays>;

  struct alignas(64) Shard {
    SpinLock lock;
    std::size_t used = 0;
    LargeVector<Bucket> buckets;
  };

  Shard& shard_of(const Key& key) { return shards_[key.low % kShards]; }
  static Bucket& bucket_of(Shard& shard, const Key& key) {
    return shard.buckets[(key.low >> 32) * shard.buckets.size() >> 32];
  }

  static Entry<Words>& place_for(Shard& shard, const Key& key) {
    Bucket& bucket = bucket_of(shard, key);
    Entry<Words>* cheapest = bucket.data();
    for (Entry<Words>& entry : bucket) {
      if (entry.key == key) return entry;
      if (entry.work < cheapest->work) cheapest = &entry;
    }
    if (cheapest->work == 0) ++shard.used;
    *cheapest = {};
    cheapest->key = key;
    cheapest->work = 1;
    return *cheapest;
  }

  void grow(Shard& shard) {
    const std::size_t size = std::clamp<std::size_t>(2 * shard.buckets.size(), 1, most_buckets_);
    LargeVector<Bucket> old = std::exchange(shard.buckets, LargeVector<Bucket>(size));
    bytes_ += (size - old.size()) * sizeof(Bucket);
    shard.used = 0;
    for (Bucket& bucket : old) {
      for (Entry<Words>& entry : bucket) {
        if (entry.work != 0) place_for(shard, entry.key) = std::move(entry);
      }
    }
  }

  std::size_t most_buckets_;
  std::array<Shard, kShards> shards_;
  std::atomic<std::size_t> bytes_ = 0;
};

}  // namespace twixt::search
