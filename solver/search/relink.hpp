// Link choices under `standard`. They are never all listed: each refutation names the links that would upset
// it, and the next choice worth trying is one that upsets them all.
#pragma once

#include <boost/container/small_vector.hpp>
#include <optional>
#include <span>

#include "solver/search/node.hpp"

namespace twixt::search {

template <int Words>
using LinkSets = boost::container::small_vector<LinkSet<Words>, 4>;

// Links that do not cross each other and include one of each of `wanted`, if there are such.
template <int Words>
std::optional<LinkSet<Words>> one_of_each(const Arena<Words>& arena, std::span<const LinkSet<Words>> wanted,
                                          const LinkSet<Words>& chosen = {}, LinkSet<Words> excluded = {}) {
  std::optional<LinkSet<Words>> fewest;
  LinkSet<Words> useful;
  for (const LinkSet<Words>& options : wanted) {
    if (options.meets(chosen)) continue;
    const LinkSet<Words> left = options - excluded;
    useful |= left;
    if (!fewest || left.count() < fewest->count()) fewest = left;
  }
  if (!fewest) return chosen;
  if (fewest->none()) return std::nullopt;
  // A link that is in no other's way can only help, so there is no need to try without it.
  if (const LinkSet<Words> harmless = useful - arena.crossing(useful); harmless.any()) {
    return one_of_each(arena, wanted, chosen | harmless, excluded);
  }
  while (fewest->any()) {
    const Slot slot = fewest->first();
    LinkSet<Words> more = chosen;
    more.set(slot);
    if (auto all = one_of_each(arena, wanted, more, excluded | arena.crossing(slot))) return all;
    fewest->reset(slot);
    excluded.set(slot);
  }
  return std::nullopt;
}

// Every link that the mover could have, one at a time, after a peg at `hole`.
template <int Words>
LinkSet<Words> allowed_links(const Arena<Words>& arena, const Node<Words>& node, int hole) {
  return arena.between(node.pegs(node.to_move) | Bitboard<Words>::single(hole)) -
         node.barred(arena, node.to_move);
}

// A maximal link set for a peg at `hole` that includes `required`. More links never hurt, as the mover can
// take them back; the new peg's links come first, as they are most likely the point of the move.
template <int Words>
LinkSet<Words> maximal_links(const Arena<Words>& arena, const Node<Words>& node, int hole,
                             const LinkSet<Words>& required) {
  const LinkSet<Words> allowed = allowed_links(arena, node, hole);
  LinkSet<Words> chosen = required;
  LinkSet<Words> excluded = arena.crossing(required);
  for (const LinkSet<Words>& group : {allowed & arena.touching(hole), node.links(node.to_move), allowed}) {
    (group - chosen).for_each([&](Slot slot) {
      if (excluded.test(slot)) return;
      chosen.set(slot);
      excluded |= arena.crossing(slot);
    });
  }
  return chosen;
}

}  // namespace twixt::search
