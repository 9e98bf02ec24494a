// What a win within so many pegs relies on, so that it can refute other defences too.
#pragma once

#include "solver/game/bit_position.hpp"

namespace twixt {

// A general win holds, as quickly, wherever the attacker has the same pegs and links and the defender has as
// many pegs as here, none of them in `zone`, and links among `pinned` as here. The defender's other pegs and
// links may be anything. (Under `pp` and `no-removal` the attacker may also have links that were blocked
// here.)
template <int Words>
struct QuickWin {
  using Holes = Bitboard<Words>;
  using Links = LinkSet<Words>;

  Holes zone{};    // vacant holes
  Holes pinned{};  // pegs of the defender's
  Links made{};    // the links that the attacker will make
  bool general = true;

  void merge(const QuickWin& other) {
    zone |= other.zone;
    pinned |= other.pinned;
    made |= other.made;
    general = general && other.general;
  }

  // Carries the win back over the attacker's peg at `hole`, played in `before`, which made `links`.
  void take_back(const Geometry<Words>& geometry, Rules rules, const BitPosition<Words>& before, int hole,
                 const Links& links) {
    zone.set(hole);
    if (rules == Rules::NoRemoval) keep_blockers(geometry, before, hole, links);
    guard(geometry, before, links);
    made |= links;
  }

 private:
  // Makes sure that the defender cannot have a link across one of `links`.
  void guard(const Geometry<Words>& geometry, const BitPosition<Words>& before, const Links& links) {
    const Colour attacker = before.to_move;
    const Holes& enemies = before.pegs(opponent(attacker));
    const Holes ends = geometry.usable(opponent(attacker)) - before.pegs(attacker) - zone;
    Links threats =
        (geometry.crossing(links) & geometry.between(ends)) - geometry.crossing(before.links(attacker));
    pinned |= geometry.ends(threats & geometry.between(enemies));
    zone |= geometry.ends(threats & geometry.touching(enemies)) - enemies;
    threats -= geometry.touching(enemies | zone);
    const auto cover = [&](int hole) { return (threats & geometry.touching(hole)).count(); };
    while (threats.any()) {
      const int upper = upper_of(threats.first());
      const int lower = geometry.lower_of(threats.first());
      const int end = cover(upper) >= cover(lower) ? upper : lower;
      zone.set(end);
      threats -= geometry.touching(end);
    }
  }

  // A link that only the defender prevented here could be forced on the attacker elsewhere, and block one
  // that is needed later.
  void keep_blockers(const Geometry<Words>& geometry, const BitPosition<Words>& before, int hole,
                     const Links& links) {
    const Colour attacker = before.to_move;
    Links prevented = (geometry.touching(hole) & geometry.touching(before.pegs(attacker))) - links;
    if (prevented.none()) return;
    prevented = (prevented & geometry.crossing(made)) - geometry.crossing(before.links(attacker));
    pinned |= geometry.ends(geometry.crossing(prevented) & before.links(opponent(attacker)));
  }
};

}  // namespace twixt
