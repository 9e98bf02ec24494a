// A trie of lemmas on the winner's pegs, which any number of threads may read while one adds to it.
//
// A lookup walks only the branches whose pegs are on the board, and passes by those whose zones all hold one
// enemy peg. A branch keeps a few lemmas side by side before it grows children, since the time of a long
// search goes on cache misses. Nothing is moved or freed: an array that is full is replaced by a larger copy,
// and a reader that is still in the old one only misses the newest lemmas.
#pragma once

#include <boost/container/small_vector.hpp>

#include "solver/search/logic/bit_lemma.hpp"
#include "solver/search/store/pool.hpp"

namespace twixt::search {

template <int Words>
class PatternTrie {
 public:
  using Holes = Bitboard<Words>;

  // What a lookup is shown. The first two are copies, so that it need not always read the lemma.
  struct Match {
    const Holes& not_losers;
    Turn turn;
    const BitLemma<Words>& lemma;
  };

  // The branch under a hole, for a first level that is not one of pegs.
  PatternTrie& grow(int hole, Pool& pool) { return child_for(hole, {}, pool).trie; }
  [[nodiscard]] const PatternTrie* below(int hole) const {
    const Children* children = children_.load(std::memory_order_acquire);
    return children != nullptr && children->pegs.test(hole) ? &children->at(hole).trie : nullptr;
  }

  // False if a lemma that is there makes it needless. Otherwise it must live as long as the pool's memory.
  bool insert(const BitLemma<Words>& lemma, Pool& pool) { return insert(lemma, -1, pool); }

  // Calls `visit(match)` for the lemmas with their pegs among `winners` and none of `losers` in the zone.
  template <class Visit>
  void find(const Holes& winners, const Holes& losers, Visit& visit) const {
    // In this order, a branch that grows children meanwhile loses nothing.
    const Items* items = items_.load(std::memory_order_acquire);
    boost::container::small_vector<const PatternTrie*, 16> ahead;
    if (const Children* children = children_.load(std::memory_order_acquire)) {
      for (const int peg : children->pegs.load() & winners) {
        const Child& child = children->at(peg);
        if (child.not_losers.load().meets(losers)) continue;
        __builtin_prefetch(child.trie.items_.load(std::memory_order_relaxed));
        __builtin_prefetch(child.trie.children_.load(std::memory_order_relaxed));
        ahead.push_back(&child.trie);
      }
    }
    for (std::size_t i = items != nullptr ? items->count.load(std::memory_order_acquire) : 0; i-- > 0;) {
      const Item& item = items->first[i];
      if (((item.not_losers & losers) | (item.pegs - winners)).any()) continue;
      if (const BitLemma<Words>* lemma = item.lemma.load(std::memory_order_relaxed))
        visit(Match{item.not_losers, item.turn, *lemma});
    }
    for (const PatternTrie* next : ahead) next->find(winners, losers, visit);
  }

  void clear() {
    items_ = nullptr;
    children_ = nullptr;
  }

 private:
  static constexpr std::uint32_t kMostInLeaf = 8;

  class SharedHoles {
   public:
    [[nodiscard]] bool test(int hole) const {
      return (words_[hole / 64].load(std::memory_order_acquire) >> hole % 64 & 1) != 0;
    }
    [[nodiscard]] Holes load() const {
      Holes holes;
      for (int i = 0; i < Words; ++i) holes.words[i] = words_[i].load(std::memory_order_acquire);
      return holes;
    }
    void store(const Holes& holes) {
      for (int i = 0; i < Words; ++i) words_[i].store(holes.words[i], std::memory_order_release);
    }

   private:
    std::array<std::atomic<std::uint64_t>, Words> words_;
  };

  struct Item {
    Holes not_losers;
    Holes pegs;
    std::atomic<const BitLemma<Words>*> lemma;  // null once another makes it needless
    Turn turn;
  };

  struct Items {
    std::atomic<std::uint32_t> count;
    std::uint32_t capacity;
    Item* first;
  };

  struct Child;

  // A hash table by peg, with open addressing.
  struct Children {
    SharedHoles pegs;
    std::uint32_t mask;
    Child* first;

    // The child of a peg, or else the place for it. The way to a child passes only older ones.
    [[nodiscard]] Child& at(int peg) const {
      for (unsigned place = peg;; ++place) {
        Child& child = first[place & mask];
        if (child.peg_after == peg + 1 || child.peg_after == 0) return child;
      }
    }
  };

  // `last` is the peg of this branch.
  bool insert(const BitLemma<Words>& lemma, int last, Pool& pool) {
    const bool is_leaf = children_.load(std::memory_order_relaxed) == nullptr;
    for (const int peg : is_leaf ? Holes{} : lemma.pattern.winners_pegs()) {
      if (peg > last) return child_for(peg, lemma.pattern.not_losers, pool).trie.insert(lemma, peg, pool);
    }
    if (!makes_news(lemma)) return false;
    append(lemma, pool);
    if (is_leaf && items().size() > kMostInLeaf) burst(last, pool);
    return true;
  }

  [[nodiscard]] std::span<Item> items() const {
    const Items* items = items_.load(std::memory_order_relaxed);
    return items != nullptr ? std::span(items->first, items->count.load(std::memory_order_relaxed))
                            : std::span<Item>{};
  }

  // Whether no lemma here makes it needless. If so, strikes out those that it makes needless.
  bool makes_news(const BitLemma<Words>& lemma) {
    const Holes& zone = lemma.pattern.not_losers;
    for (Item& item : items()) {
      const BitLemma<Words>* other = item.lemma.load(std::memory_order_relaxed);
      if (other == nullptr || item.turn != lemma.turn) continue;
      if (item.not_losers.within(zone) && other->pattern.covers(lemma.pattern)) return false;
      if (zone.within(item.not_losers) && lemma.pattern.covers(other->pattern))
        item.lemma.store(nullptr, std::memory_order_relaxed);
    }
    return true;
  }

  static void push(Items& items, const Holes& not_losers, const Holes& pegs, const BitLemma<Words>* lemma,
                   Turn turn) {
    const std::uint32_t count = items.count.load(std::memory_order_relaxed);
    std::construct_at(items.first + count, not_losers, pegs, lemma, turn);
    items.count.store(count + 1, std::memory_order_release);
  }

  void append(const BitLemma<Words>& lemma, Pool& pool) {
    Items* items = items_.load(std::memory_order_relaxed);
    if (const std::span<Item> old = this->items(); items == nullptr || old.size() == items->capacity) {
      items = pool.make<Items>();
      items->capacity = static_cast<std::uint32_t>(
          old.size() < kMostInLeaf ? std::max<std::size_t>(1, 3 * old.size()) : 2 * old.size());
      items->first = pool.make<Item>(items->capacity);
      for (const Item& item : old) {
        if (const auto* kept = item.lemma.load(std::memory_order_relaxed))
          push(*items, item.not_losers, item.pegs, kept, item.turn);
      }
      items_.store(items, std::memory_order_release);
    }
    push(*items, lemma.pattern.not_losers, lemma.pattern.winners_pegs(), &lemma, lemma.turn);
  }

  static Children* make_children(std::uint32_t capacity, Pool& pool) {
    auto* children = pool.make<Children>();
    children->mask = capacity - 1;
    children->first = pool.make<Child>(capacity);
    return children;
  }

  void take_over(const PatternTrie& other) {
    children_.store(other.children_.load(std::memory_order_relaxed), std::memory_order_release);
    items_.store(other.items_.load(std::memory_order_relaxed), std::memory_order_release);
  }

  // Hands the lemmas that have further pegs down to children.
  void burst(int last, Pool& pool) {
    PatternTrie grown;
    grown.children_ = make_children(4, pool);
    for (const Item& item : items()) {
      if (const auto* lemma = item.lemma.load(std::memory_order_relaxed)) grown.insert(*lemma, last, pool);
    }
    take_over(grown);
  }

  // The child that is to get a lemma with this zone.
  Child& child_for(int peg, const Holes& not_losers, Pool& pool) {
    Children* children = children_.load(std::memory_order_relaxed);
    const Holes pegs = children != nullptr ? children->pegs.load() : Holes{};
    if (pegs.test(peg)) {
      Child& child = children->at(peg);
      child.not_losers.store(child.not_losers.load() & not_losers);
      return child;
    }
    const auto place = [&](int own_peg, const Holes& zone) -> Child& {
      Child& child = children->at(own_peg);
      child.not_losers.store(zone);
      child.peg_after = own_peg + 1;
      return child;
    };
    if (const Children* old = children; old == nullptr || 4U * pegs.count() > 3 * old->mask + 2) {
      children = make_children(old != nullptr ? 2 * (old->mask + 1) : 4, pool);
      for (const int other : pegs)
        place(other, old->at(other).not_losers.load()).trie.take_over(old->at(other).trie);
    }
    Child& child = place(peg, not_losers);
    children->pegs.store(pegs | Holes::single(peg));
    children_.store(children, std::memory_order_release);
    return child;
  }

  std::atomic<Items*> items_ = nullptr;
  std::atomic<Children*> children_ = nullptr;
};

template <int Words>
struct PatternTrie<Words>::Child {
  int peg_after;           // one more than its peg, or 0 in a free place
  SharedHoles not_losers;  // in every lemma at or below it
  PatternTrie trie;
};

}  // namespace twixt::search
