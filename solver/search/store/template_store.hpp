// The templates of a run, learned or built in. Each is copied to a goal when the search first asks about that
// goal after the template has arrived, so no copy is made for a place that never matters.
#pragma once

#include <shared_mutex>

#include "solver/search/logic/lemma_exchange.hpp"
#include "solver/search/store/pattern_index.hpp"

namespace twixt::search {

template <int Words>
class TemplateStore {
 public:
  using Ref = LemmaRef<Words>;

  struct Learned {
    Ref lemma;
    Placement to_standard;
    std::uint32_t serial = 0;
  };

  TemplateStore(const Arena<Words>& arena, LemmaMaker<Words>& maker)
      : arena_(arena), maker_(maker), area_(arena.board().area()), served_(2 * area_ * (area_ + 4)) {}

  void use(const TemplateLibrary& library) { library_.store(&library, std::memory_order_release); }

  void learn(const Ref& lemma) {
    const Shape shape(arena_.board(), lemma->goal.to_goal(arena_.board()));
    Shelf& shelf = shelves_[shape.number];
    const std::scoped_lock lock(shelf.lock);
    shelf.learned.push_back({lemma, shape.to_standard.front(), ++shelf.newest});
  }

  // Files the copies for a local goal that it does not have yet. One node can ask about many goals, so memory
  // is watched here.
  void serve(const BitGoal& goal, PatternIndex<Words>& index, auto has_memory) {
    const Board& board = arena_.board();
    const bool to_peg = is_peg_anchor(goal.to);
    Shelf& shelf = shelves_[to_peg ? Shape::number_of(board.hole(goal.from), board.hole(goal.to))
                                   : Shape::number_of(board, board.hole(goal.from),
                                                      static_cast<Border>(goal.to - kFirstBorderAnchor))];
    std::atomic<std::uint32_t>& served = served_[(index_of(goal.attacker) * area_ + goal.from) * (area_ + 4) +
                                                 (to_peg ? goal.to : area_ + goal.to - kFirstBorderAnchor)];
    const TemplateLibrary* library = library_.load(std::memory_order_acquire);
    const std::uint32_t newest = shelf.newest.load(std::memory_order_relaxed);
    const std::uint32_t wanted = 2 * newest + (library != nullptr ? 1 : 0);
    std::uint32_t had = served.load(std::memory_order_relaxed);
    if (had >= wanted || (had % 2 == 1 && library == nullptr) || !has_memory() ||
        !served.compare_exchange_strong(had, wanted, std::memory_order_relaxed))
      return;
    const std::uint32_t known = had / 2;
    // The loser may use an open edge, so it is not the border of any template.
    if (board.open_edges && (goal.to == anchor_of(Border::Bottom) || goal.to == anchor_of(Border::Right)))
      return;
    const Shape shape(board, goal.to_goal(board));
    const auto copy = [&](const auto& pattern, const Placement& to_standard, auto make) {
      for (const Placement& way : shape.to_standard) {
        const Placement placement = way.inverse().after(to_standard);
        if (placement == Placement{} && std::is_same_v<decltype(pattern), const BitPattern<Words>&>) continue;
        if (Placer<Words>(arena_, placement).has_room(pattern, goal.attacker)) index.insert(make(placement));
      }
    };
    if (had % 2 == 0 && library != nullptr) {
      const LemmaExchange<Words> exchange(arena_, maker_, true);
      for (const StoredTemplate& stored : library->of_shape(shape.number))
        copy(stored.head.pattern, stored.to_standard,
             [&](const Placement& placement) { return exchange.read(stored, placement); });
    }
    const std::shared_lock lock(shelf.lock);
    for (auto next = std::ranges::upper_bound(shelf.learned, known, {}, &Learned::serial);
         next != shelf.learned.end() && next->serial <= newest; ++next)
      copy(next->lemma->pattern, next->to_standard,
           [&](const Placement& placement) { return maker_.placed(next->lemma, placement); });
  }

  void forget_below(std::uint64_t work) {
    for (Shelf& shelf : shelves_) {
      const std::scoped_lock lock(shelf.lock);
      std::erase_if(shelf.learned, [&](const Learned& one) { return one.lemma->work < work; });
    }
  }

  // While no search runs.
  [[nodiscard]] std::vector<Ref> learned() const {
    std::vector<Ref> all;
    for (const Shelf& shelf : shelves_) {
      for (const Learned& one : shelf.learned) all.push_back(one.lemma);
    }
    return all;
  }

 private:
  struct Shelf {
    SpinLock lock;
    std::atomic<std::uint32_t> newest = 0;
    std::vector<Learned> learned;
  };

  const Arena<Words>& arena_;
  LemmaMaker<Words>& maker_;
  std::atomic<const TemplateLibrary*> library_ = nullptr;
  int area_;
  std::vector<Shelf> shelves_{Shape::kCount};
  // By goal: twice the newest serial that it has had, plus 1 once it has the built-in ones.
  std::vector<std::atomic<std::uint32_t>> served_;
};

}  // namespace twixt::search
