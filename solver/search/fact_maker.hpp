// Assembles facts from their patterns and premises, and counts the memory that they hold.
#pragma once

#include <span>

#include "solver/search/fact.hpp"

namespace twixt::search {

template <int Words>
class FactMaker {
 public:
  using Ref = FactRef<Words>;
  using Draft = std::shared_ptr<Fact<Words>>;

  FactMaker(const Arena<Words>& arena, bool keep_proofs) : arena_(arena), keep_proofs_(keep_proofs) {}

  [[nodiscard]] std::size_t bytes() const { return bytes_.load(std::memory_order_relaxed); }

  static Draft draft(Step step, const BitGoal& goal, Colour winner, const BitPattern<Words>& pattern) {
    Draft fact = std::make_shared<Fact<Words>>();
    fact->step = step;
    fact->goal = goal;
    fact->winner = winner;
    fact->pattern = pattern;
    return fact;
  }

  // Works out what follows from the step and the premises.
  Ref finish(Draft fact, std::span<const Ref> premises) {
    const bool has_many = fact->step == Step::Replies || fact->step == Step::Join;
    if (has_many && keep_proofs_) fact->premises.assign(premises.begin(), premises.end());
    if (!has_many && !premises.empty()) fact->next = premises.front();

    if (has_many) {
      fact->turn = Turn::Loser;
    } else if (fact->step == Step::Move) {
      fact->turn = Turn::Winner;
    } else if (fact->next) {
      fact->turn = fact->next->turn;
    }

    fact->self_contained = fact->turn == Turn::Winner || fact->pattern.absent.none();
    for (const Ref& premise : premises)
      fact->self_contained = fact->self_contained && premise->self_contained;
    if (arena_.relinks()) {
      for (const Ref& premise : premises) fact->reach |= premise->reach;
      if (fact->step == Step::Mirror) fact->reach = arena_.mirrored(fact->mirror, fact->reach);
      fact->reach |= fact->pattern.present;
    }

    constexpr std::size_t kAllocatorOverhead = 48;
    fact->charge.open(bytes_, sizeof(Fact<Words>) + kAllocatorOverhead + fact->premises.size() * sizeof(Ref));
    return fact;
  }

  Ref mirrored(const Ref& fact, Mirror mirror) {
    if (mirror == Mirror::None) return fact;
    if (fact->step == Step::Mirror) return mirrored(fact->next, mirror ^ fact->mirror);
    Draft image = draft(Step::Mirror, fact->goal.mirrored(arena_.board(), mirror), fact->winner,
                        fact->pattern.mirrored(arena_, mirror));
    image->mirror = mirror;
    image->work = fact->work;
    return finish(std::move(image), {&fact, 1});
  }

  // The fact that settles `goal`, as one about that very goal: a player who joins their own borders has cut
  // the other's off.
  Ref about(const BitGoal& goal, const Ref& chain) {
    if (!chain || chain->goal == goal) return chain;
    Draft block = draft(Step::Block, goal, chain->winner, chain->pattern);
    block->work = chain->work;
    return finish(std::move(block), {&chain, 1});
  }

  // Whether nothing done in one part can disturb the other.
  [[nodiscard]] bool can_join(const Fact<Words>& a, const Fact<Words>& b) const {
    return a.self_contained && b.self_contained && !a.pattern.zone().meets(b.pattern.zone()) &&
           !(arena_.relinks() && arena_.crossing(a.reach).meets(b.reach));
  }

  Ref join(const BitGoal& goal, const std::array<Ref, 2>& parts, std::uint32_t work) {
    Draft whole = draft(Step::Join, goal, goal.attacker, parts[0]->pattern);
    whole->pattern |= parts[1]->pattern;
    whole->work = work;
    return finish(std::move(whole), parts);
  }

 private:
  const Arena<Words>& arena_;
  bool keep_proofs_;
  std::atomic<std::size_t> bytes_ = 0;
};

}  // namespace twixt::search
