// Carries a pattern back through the winner's move.
#pragma once

#include "solver/search/bit_pattern.hpp"

namespace twixt::search {

// What `node` must keep so that the mover's peg at `hole` leads to a position that fits `after`.
template <int Words>
BitPattern<Words> pattern_before_move(const Arena<Words>& arena, const Node<Words>& node, int hole,
                                      const BitPattern<Words>& after) {
  const Colour winner = node.to_move;
  BitPattern<Words> before = after;
  if (hole == kPass) {
    if (node.free_holes(arena, winner).none()) before.occupied |= arena.usable(winner);
    return before;
  }
  before.occupied.reset(hole);
  before.not_losers.set(hole);
  before.not_winners.set(hole);

  // A link that the move made needs room. Which hole guards that room is left to the loser's turn.
  const LinkSet<Words> made = after.present - node.all_links();
  before.present -= made;
  before.absent |= arena.crossing(made);

  if (arena.own_links_block()) {
    // The peg links whether the winner likes it or not, so a slot that must stay empty needs a reason.
    after.open_to_winner(arena, winner, after.absent & arena.touching(hole)).for_each([&](Slot slot) {
      const int other = arena.other_end(slot, hole);
      if (node.pegs(winner).test(other)) {
        before.add_barrier(arena, node, winner, slot);
      } else {
        before.not_winners.set(other);
      }
    });
  }
  before.drop_implied_absences(arena, winner);
  return before;
}

}  // namespace twixt::search
