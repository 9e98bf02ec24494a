// The maximal sets of links that do not cross, as bitboards: the fast twin of `link_choices`.
#pragma once

#include "solver/game/bit_position.hpp"

namespace twixt {

// Under `standard`, the links that the side to move may have after placing `hole`.
template <int Words>
LinkSet<Words> allowed_links(const Geometry<Words>& geometry, const BitPosition<Words>& position, int hole) {
  return geometry.between(position.pegs(position.to_move) | Bitboard<Words>::single(hole)) -
         geometry.crossing(position.links(opponent(position.to_move)));
}

// Bron and Kerbosch's enumeration, on the graph of links that do not cross.
template <int Words, class Test>
class MaximalLinkSets {
 public:
  using Links = LinkSet<Words>;

  MaximalLinkSets(const Geometry<Words>& geometry, const Links& preferred, Test& test)
      : geometry_(geometry), preferred_(preferred), test_(test) {}

  // `open` may still be chosen. `skipped` may not, so each of those must end up crossed by a chosen link.
  bool extend(const Links& chosen, Links open, Links skipped) {
    if (open.none()) return skipped.none() && test_(chosen);
    // A maximal set has the pivot or a link that crosses it.
    const Slot pivot = skipped.any() ? skipped.first() : favourite(open);
    Links branches = geometry_.crossing(pivot);
    branches.set(pivot);
    for (branches &= open; branches.any(); branches &= open) {
      const Slot slot = favourite(branches);
      Links larger = chosen;
      larger.set(slot);
      open.reset(slot);
      if (extend(larger, open - geometry_.crossing(slot), skipped - geometry_.crossing(slot))) return true;
      skipped.set(slot);
    }
    return false;
  }

 private:
  [[nodiscard]] Slot favourite(const Links& links) const {
    return (links.meets(preferred_) ? links & preferred_ : links).first();
  }

  const Geometry<Words>& geometry_;
  const Links& preferred_;
  Test& test_;
};

// Whether `test` accepts a maximal set among `allowed`. The sets are made one at a time, as there can be
// exponentially many. The first includes `preferred`, which must be allowed and free of crossings.
template <int Words, class Test>
bool any_maximal_link_set(const Geometry<Words>& geometry, const LinkSet<Words>& allowed,
                          const LinkSet<Words>& preferred, Test test) {
  const LinkSet<Words> contested = allowed & geometry.crossing(allowed);
  return MaximalLinkSets<Words, Test>(geometry, preferred, test).extend(allowed - contested, contested, {});
}

// Whether `test` accepts a position that perfect play must consider after the mover's peg at `hole`.
template <int Words, class Test>
bool any_link_choice(const Geometry<Words>& geometry, Rules rules, const BitPosition<Words>& position,
                     int hole, Test test) {
  BitPosition<Words> next = position;
  next.play(geometry, rules, hole);
  if (rules != Rules::Standard) return test(next);
  const LinkSet<Words> bare = next.links(position.to_move);
  return any_maximal_link_set(geometry, allowed_links(geometry, position, hole), bare,
                              [&](const LinkSet<Words>& links) {
                                next.links(position.to_move) = links;
                                return test(next);
                              });
}

}  // namespace twixt
