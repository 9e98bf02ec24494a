// The lemmas of guides: proofs of this board under any rule set. They need not hold here, so they are kept
// apart from all that is proved, and only their first step comes out, as advice.
#pragma once

#include "solver/proof/packed_lemmas.hpp"
#include "solver/search/logic/lemma_maker.hpp"
#include "solver/search/logic/lemma_shape.hpp"
#include "solver/search/store/clues.hpp"
#include "solver/search/store/pattern_index.hpp"

namespace twixt::search {

template <int Words>
class Precedents {
 public:
  explicit Precedents(const Arena<Words>& arena)
      : arena_(arena), maker_(arena, false), index_(arena.board()) {}

  [[nodiscard]] std::size_t bytes() const { return maker_.bytes() + index_.bytes(); }

  // Throws RuleError if a lemma is malformed.
  void add(const PackedLemmas& lemmas) {
    const Placer<Words> place(arena_);
    std::vector<BitGoal> goals;
    for (std::size_t number = 0; number < lemmas.size(); ++number) {
      const Lemma lemma = lemmas[number];
      check_shape(arena_.board(), lemma, number);
      const BitGoal goal = goals.emplace_back(place.goal(lemma.goal));
      if (lemma.step != Step::Move && lemma.step != Step::Replies && lemma.step != Step::Join) continue;
      auto draft = maker_.draft(lemma.step, goal, lemma.winner, place.pattern(lemma.pattern));
      draft->debts = kDebtToBoard;
      if (lemma.hole) draft->hole = static_cast<std::int16_t>(place.index(*lemma.hole));
      // A precedent has no premises to tell where it was split, so its hole says it.
      if (lemma.step == Step::Join) draft->hole = meeting_peg(goal, goals[lemma.premises[0]]);
      index_.insert(maker_.finish(std::move(draft), {}));
    }
  }

  // Of those that fit the position or a mirror image, the one with the smallest zone.
  [[nodiscard]] std::optional<Precedent> find(const Node<Words>& node, const BitGoal& goal,
                                              const Bitboard<Words>& live) const {
    std::optional<Precedent> best;
    int least = INT_MAX;
    for (const Mirror mirror : mirrors_of(arena_.board())) {
      const Placer<Words> place(arena_, Placement::of(arena_.board(), mirror));
      const Node<Words> image = mirror == Mirror::None ? node : place.node(node);
      const auto consider = [&](const typename PatternIndex<Words>::Match& match) {
        const BitLemma<Words>& lemma = match.lemma;
        if (match.not_losers.count() >= least || !lemma.applies_with(node.to_move) || !fits(lemma, image))
          return;
        const int hole = lemma.hole == kPass ? kPass : arena_.mirrored(mirror, static_cast<int>(lemma.hole));
        if (lemma.step == Step::Move && hole != kPass && !live.test(hole)) return;
        least = match.not_losers.count();
        best = {lemma.step == Step::Move, hole};
      };
      const BitGoal turned = goal.mirrored(arena_.board(), mirror);
      for (const Colour winner : {Colour::White, Colour::Black}) {
        if (const auto own = turned.connection_of(winner)) index_.find(image, *own, winner, consider);
      }
      index_.find(image, turned, goal.defender(), consider);
    }
    return best;
  }

 private:
  static std::int16_t meeting_peg(const BitGoal& whole, const BitGoal& part) {
    for (const int anchor : {part.from, part.to}) {
      if (is_peg_anchor(anchor) && anchor != whole.from && anchor != whole.to)
        return static_cast<std::int16_t>(anchor);
    }
    return kPass;
  }

  // A link that is missing counts as there if the winner can still add it.
  [[nodiscard]] bool fits(const BitLemma<Words>& lemma, const Node<Words>& node) const {
    const BitPattern<Words>& pattern = lemma.pattern;
    return pattern.holes_fit(node, lemma.winner) &&
           !pattern.absent.meets(node.links(opponent(lemma.winner))) &&
           (pattern.present - node.all_links()).within(node.possible(arena_, lemma.winner));
  }

  const Arena<Words>& arena_;
  LemmaMaker<Words> maker_;
  PatternIndex<Words> index_;
};

}  // namespace twixt::search
