// A position in the search, with what its links block kept up to date.
#pragma once

#include <climits>

#include "solver/game/bit_position.hpp"

namespace twixt::search {

// Stands for a pass wherever a move is given by its hole.
inline constexpr int kPass = -1;

// For each hole, those within `farthest` rows and columns, and with at most this square of their distance.
template <int Words>
std::vector<Bitboard<Words>> surroundings(const Board& board, int farthest, int most_square = INT_MAX) {
  std::vector<Bitboard<Words>> result(board.area());
  for (const Hole hole : board.holes()) {
    for (int row = -farthest; row <= farthest; ++row) {
      for (int column = -farthest; column <= farthest; ++column) {
        const Hole other = hole + Hole{column, row};
        if (row * row + column * column <= most_square && board.exists(other))
          result[board.index(hole)].set(board.index(other));
      }
    }
  }
  return result;
}

// The board and the rule set of a search.
template <int Words>
struct Arena : Geometry<Words> {
  Arena(const Board& arena_board, Rules arena_rules)
      : Geometry<Words>(arena_board),
        rules(arena_rules),
        nearby_(surroundings<Words>(arena_board, kLongestPiece)) {}

  // The holes to which a peg can hope for a connection of one piece.
  [[nodiscard]] const Bitboard<Words>& nearby(int hole) const { return nearby_[hole]; }

  [[nodiscard]] bool relinks() const { return rules == Rules::Standard; }
  [[nodiscard]] bool own_links_block() const { return rules == Rules::NoRemoval; }

  Rules rules;

 private:
  static constexpr int kLongestPiece = 6;  // in rows or columns

  std::vector<Bitboard<Words>> nearby_;
};

template <int Words>
struct Node : BitPosition<Words> {
  using Holes = Bitboard<Words>;
  using Links = LinkSet<Words>;

  std::array<Links, 2> crossed_by{};

  static Node of(const Arena<Words>& arena, const Position& position) {
    return of(arena, BitPosition<Words>::from(arena, position));
  }
  static Node of(const Arena<Words>& arena, const BitPosition<Words>& position) {
    Node node{position};
    for (const Colour colour : {Colour::White, Colour::Black}) {
      node.crossed_by[index_of(colour)] = arena.crossing(node.links(colour));
    }
    return node;
  }

  // The links that keep `colour` from linking across them. Under `standard` its own can be moved away.
  [[nodiscard]] Links barriers(const Arena<Words>& arena, Colour colour) const {
    return arena.own_links_block() ? this->all_links() : this->links(opponent(colour));
  }
  [[nodiscard]] Links barred(const Arena<Words>& arena, Colour colour) const {
    return arena.own_links_block() ? crossed_by[0] | crossed_by[1] : crossed_by[index_of(opponent(colour))];
  }

  // Whether links missing between two pegs of `colour` can still be added.
  [[nodiscard]] bool can_relink(const Arena<Words>& arena, Colour colour) const {
    return arena.relinks() && this->free_holes(arena, colour).any();
  }

  // The slots where `colour` has a link or could still get one.
  [[nodiscard]] Links possible(const Arena<Words>& arena, Colour colour) const {
    Links slots = arena.between(arena.usable(colour) - this->pegs(opponent(colour))) - barred(arena, colour);
    if (!can_relink(arena, colour)) slots -= arena.between(this->pegs(colour)) - this->links(colour);
    return slots;
  }

  // The links from `hole` to pegs of `colour` that no barrier crosses.
  [[nodiscard]] Links links_from(const Arena<Words>& arena, Colour colour, int hole) const {
    return (arena.touching(hole) & arena.touching(this->pegs(colour))) - barred(arena, colour);
  }

  // Puts down a peg after which `colour` has exactly `new_links`, without changing the turn.
  void put(const Arena<Words>& arena, Colour colour, int hole, const Links& new_links) {
    Links& crossed = crossed_by[index_of(colour)];
    if (this->links(colour).within(new_links)) {
      crossed |= arena.crossing(new_links - this->links(colour));
    } else {
      crossed = arena.crossing(new_links);
    }
    this->pegs(colour).set(hole);
    this->links(colour) = new_links;
  }

  // With a peg of `colour` in each vacant hole of `holes`, even where it could not play. Whatever the other
  // side proves there has a zone without those holes.
  [[nodiscard]] Node ceded(const Arena<Words>& arena, Colour colour, const Holes& holes) const {
    Node node = *this;
    for (const int hole : holes - this->occupied())
      node.put(arena, colour, hole,
               node.links(colour) | (node.links_from(arena, colour, hole) & arena.usable_slots(colour)));
    return node;
  }

  [[nodiscard]] Node after(const Arena<Words>& arena, int hole, const Links& new_links) const {
    Node next = *this;
    if (hole != kPass) next.put(arena, this->to_move, hole, new_links);
    next.pass();
    return next;
  }
};

}  // namespace twixt::search
