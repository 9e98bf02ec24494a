// Finds the stored lemmas that fit a position. They are filed under their goal and winner, in tries that are
// read without a lock.
#pragma once

#include <mutex>

#include "solver/search/store/pattern_trie.hpp"
#include "solver/search/store/spin_lock.hpp"

namespace twixt::search {

template <int Words>
class PatternIndex {
 public:
  using Ref = LemmaRef<Words>;
  using Match = typename PatternTrie<Words>::Match;

  explicit PatternIndex(const Board& board) : area_(board.area()), roots_(kRootsOfAnchor * (area_ + 1)) {}

  [[nodiscard]] std::size_t bytes() const { return bytes_.load(std::memory_order_relaxed); }

  void insert(const Ref& lemma) {
    note_use(*lemma);
    file(lemma);
  }

  // A lemma that was found, for a caller that has a use for it. That keeps it from `forget_idle`.
  [[nodiscard]] Ref take(const Match& match) const {
    note_use(match.lemma);
    return match.lemma.shared_from_this();
  }

  // Calls `visit(match)` for lemmas with the winner's pegs on the board and none of the loser's in the zone.
  // The rest of the pattern is for `visit` to check.
  template <class Visit>
  void find(const Node<Words>& node, const BitGoal& goal, Colour winner, Visit visit) const {
    const PatternTrie<Words>& root = roots_[root_of(goal, winner)];
    if (const PatternTrie<Words>* trie = is_peg_anchor(goal.to) ? root.below(goal.to) : &root)
      trie->find(node.pegs(winner), node.pegs(opponent(winner)), visit);
  }

  // Drops the lemmas that took fewer than `work` nodes. No other thread may use the index meanwhile.
  void forget_below(std::uint64_t work) {
    keep_only([&](const BitLemma<Words>& lemma) { return lemma.work >= work; });
  }

  // Moves the clock on, and drops the lemmas that have lain unused for a whole tick, and for another with
  // each `work_per_tick` nodes that they took. No other thread may use the index meanwhile.
  void forget_idle(std::uint32_t work_per_tick) {
    keep_only(
        [&](const BitLemma<Words>& lemma) { return clock_ - lemma.last_used <= lemma.work / work_per_tick; });
    ++clock_;
  }

 private:
  // For those who add lemmas.
  struct alignas(64) Shard {
    SpinLock lock;
    Pool pool;
    std::vector<Ref> lemmas;

    [[nodiscard]] std::size_t bytes() const { return pool.bytes() + lemmas.capacity() * sizeof(Ref); }
  };

  static constexpr std::size_t kShards = 29;
  static constexpr std::size_t kRootsOfAnchor =
      12;  // by attacker, winner, and second anchor: a border, or a peg

  // Threads that only read a lemma can all keep it in their caches.
  void note_use(const BitLemma<Words>& lemma) const {
    if (lemma.last_used.load(std::memory_order_relaxed) != clock_)
      lemma.last_used.store(clock_, std::memory_order_relaxed);
  }

  void file(const Ref& lemma) {
    const std::size_t root = root_of(lemma->goal, lemma->winner);
    Shard& shard = shards_[root % kShards];
    const std::scoped_lock lock(shard.lock);
    const std::size_t before = shard.bytes();
    PatternTrie<Words>& trie =
        is_peg_anchor(lemma->goal.to) ? roots_[root].grow(lemma->goal.to, shard.pool) : roots_[root];
    if (trie.insert(*lemma, shard.pool)) shard.lemmas.push_back(lemma);
    bytes_.fetch_add(shard.bytes() - before, std::memory_order_relaxed);
  }

  void keep_only(auto is_kept) {
    for (std::size_t number = 0; number < kShards; ++number) {
      Shard& shard = shards_[number];
      bytes_ -= shard.bytes();
      shard.pool = {};
      for (std::size_t root = number; root < roots_.size(); root += kShards) roots_[root].clear();
      for (const Ref& lemma : std::exchange(shard.lemmas, {})) {
        if (is_kept(*lemma)) file(lemma);
      }
    }
  }

  [[nodiscard]] std::size_t root_of(const BitGoal& goal, Colour winner) const {
    const std::size_t second = is_peg_anchor(goal.to) ? 2 : goal.to % 2;
    return std::min<std::size_t>(goal.from, area_) * kRootsOfAnchor + second * 4 +
           index_of(goal.attacker) * 2 + index_of(winner);
  }

  std::size_t area_;
  std::vector<PatternTrie<Words>> roots_;
  std::array<Shard, kShards> shards_;
  std::atomic<std::size_t> bytes_ = 0;
  std::uint32_t clock_ = 0;
};

}  // namespace twixt::search
