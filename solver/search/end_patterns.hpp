// The patterns of positions in which a goal is decided: one chain, or one small cut.
#pragma once

#include "solver/search/chains.hpp"

namespace twixt::search {

template <int Words>
BitPattern<Words> chain_pattern(const Arena<Words>& arena, const Node<Words>& node, const BitGoal& goal,
                                const LinkSet<Words>& chain) {
  BitPattern<Words> pattern;
  pattern.add_links(arena, node, goal.attacker, chain);
  // A peg that stands on the border is a chain without a link.
  if (goal.is_local()) pattern.add_pegs(node, goal.attacker, Bitboard<Words>::single(goal.from));
  return pattern;
}

// Starts from everything that is in the attacker's way, and drops what the cut can do without.
template <int Words>
class CutShrinker {
 public:
  using Holes = Bitboard<Words>;
  using Links = LinkSet<Words>;

  // `finder` has just found that the attacker has no chain in `node`.
  CutShrinker(const Arena<Words>& arena, const Node<Words>& node, const BitGoal& goal,
              ChainFinder<Words>& finder)
      : arena_(arena),
        node_(node),
        attacker_(goal.attacker),
        finder_(finder),
        pegs_(node.pegs(goal.defender()) & arena.usable(attacker_)),
        barriers_(node.barriers(arena, attacker_)) {
    if (!node.can_relink(arena, attacker_)) {
      missing_ = arena.between(node.pegs(attacker_)) - node.links(attacker_) - node.barred(arena, attacker_);
    }
  }

  // Leaves the cases of the smaller cut in the finder.
  BitPattern<Words> shrink() {
    if (finder_.cases().empty()) keep_only_the_edge();
    // What ties the pattern to the attacker's own pegs goes first.
    drop_spare(missing_, missing_);
    drop_spare(barriers_, barriers_ & node_.links(attacker_));
    drop_spare(barriers_, barriers_ - node_.links(attacker_));
    for (const int peg : pegs_ - arena_.ends(barriers_)) {
      pegs_.reset(peg);
      if (!is_cut()) pegs_.set(peg);
    }
    finder_.search(open_slots());

    const Colour defender = opponent(attacker_);
    BitPattern<Words> pattern;
    pattern.add_pegs(node_, defender, pegs_);
    pattern.add_links(arena_, node_, defender, barriers_);
    pattern.absent = missing_;
    pattern.occupied |= arena_.ends(missing_);
    if (arena_.relinks() && missing_.any()) pattern.occupied |= arena_.usable(attacker_);
    return pattern;
  }

 private:
  [[nodiscard]] Links open_slots() const {
    const Holes closed = pegs_ | (arena_.ends(barriers_) - node_.pegs(attacker_));
    return arena_.between(arena_.usable(attacker_) - closed) - arena_.crossing(barriers_) - missing_;
  }

  bool is_cut() { return finder_.search(open_slots()) == ChainFinder<Words>::Outcome::None; }

  // Only what borders on the holes that the attacker can reach is of any use.
  void keep_only_the_edge() {
    const Holes reached = arena_.flood(finder_.from() - pegs_, open_slots());
    const Links leaving =
        (arena_.touching(reached) - arena_.between(reached)) & arena_.usable_slots(attacker_);
    pegs_ &= arena_.ends(leaving) | finder_.from();
    missing_ &= leaving;
    Links{barriers_}.for_each([&](Slot slot) {
      if (!arena_.crossing(slot).meets(leaving)) barriers_.reset(slot);
    });
  }

  void drop_spare(Links& kept, const Links candidates) {
    candidates.for_each([&](Slot slot) {
      kept.reset(slot);
      if (!is_cut()) kept.set(slot);
    });
  }

  const Arena<Words>& arena_;
  const Node<Words>& node_;
  Colour attacker_;
  ChainFinder<Words>& finder_;
  Holes pegs_;
  Links barriers_;
  Links missing_;  // between the attacker's pegs, for good
};

}  // namespace twixt::search
