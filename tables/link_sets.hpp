// The sets of links that can go with a layout of pegs. A visitor returns true to stop, and so does the walk.
#pragma once

#include "tables/arena.hpp"

namespace twixt::tables {

// Every maximal set without conflicts that has `chosen`, some of `open` and none of `passed` (Bron-Kerbosch).
template <class Set, std::size_t Size, class Visit>
bool any_maximal_set(const std::array<Set, Size>& conflicts, Set chosen, Set open, Set passed, Visit& visit) {
  if (open == 0) return passed == 0 && visit(chosen);
  const int pivot = lowest(passed != 0 ? passed : open);
  for (Set branches = (conflicts[pivot] | Set{1} << pivot) & open; branches != 0; branches &= branches - 1) {
    const Set link = branches & -branches;
    const Set rest = ~conflicts[lowest(branches)];
    open &= ~link;
    if (any_maximal_set(conflicts, chosen | link, open & rest, passed & rest, visit)) return true;
    passed |= link;
  }
  return false;
}

// Under `standard`: the link choices of a player who may have any of `allowed`.
template <class Visit>
bool any_link_choice(const Side& side, Links allowed, Visit visit) {
  const Links contested = allowed & side.blocks_own(allowed);
  return any_maximal_set(side.own_conflicts, allowed & ~contested, contested, Links{0}, visit);
}

inline std::array<Links, 2> candidates_of(const Arena& arena, const std::array<Holes, 2>& pegs) {
  return {arena.side(0).candidates(pegs[0]), arena.side(1).candidates(pegs[1])};
}

// Where links are never removed, two pegs lack their link only if one that is there crosses it.
inline bool is_saturated(const Arena& arena, const Packed& position) {
  const BothLinks explained = both(position.links) | both(arena.blocked_by(position.links));
  return (both(candidates_of(arena, position.pegs)) & ~explained) == 0;
}

// Under `standard` an enemy link may block a link and then go, so all that the enemy's pegs could block may
// be missing.
inline Links excused_links(const Arena& arena, const std::array<Holes, 2>& pegs, std::size_t colour) {
  const Side& enemy = arena.side(1 - colour);
  return enemy.blocks_enemy(enemy.candidates(pegs[1 - colour])) | arena.side(colour).missing_at_root;
}

// Whether each link that `colour` lacks is excused, or crossed by one of its own.
inline bool is_excusable(const Arena& arena, const Packed& position, std::size_t colour) {
  const Side& side = arena.side(colour);
  const Links links = position.links[colour];
  const Links explained = links | side.blocks_own(links) | excused_links(arena, position.pegs, colour);
  return (side.candidates(position.pegs[colour]) & ~explained) == 0;
}

// Every excusable set that has `chosen` and some of `open`, and crosses all of `owed`.
template <class Visit>
bool any_excusable_set(const Side& side, Links excused, Links chosen, Links open, Links owed, Visit& visit) {
  if (open == 0) return owed == 0 && visit(chosen);
  const Links link = open & -open;
  const Links rivals = side.own_conflicts[lowest(open)];
  open &= ~link;
  if (any_excusable_set(side, excused, chosen | link, open & ~rivals, owed & ~rivals, visit)) return true;
  return ((link & excused) != 0 || (rivals & open) != 0) &&
         any_excusable_set(side, excused, chosen, open, owed | (link & ~excused), visit);
}

template <class Visit>
bool any_excusable_set(const Arena& arena, const std::array<Holes, 2>& pegs, std::size_t colour,
                       Visit visit) {
  const Side& side = arena.side(colour);
  return any_excusable_set(side, excused_links(arena, pegs, colour), 0, side.candidates(pegs[colour]), 0,
                           visit);
}

}  // namespace twixt::tables
