// A position as bitboards: small enough to copy for each move. Nothing here checks that a move is legal.
#pragma once

#include "solver/game/geometry.hpp"
#include "solver/game/position.hpp"

namespace twixt {

template <int Words>
struct BitPosition {
  using Holes = Bitboard<Words>;
  using Links = LinkSet<Words>;

  std::array<Holes, 2> pegs_by_colour{};
  std::array<Links, 2> links_by_colour{};
  Colour to_move = Colour::White;

  static BitPosition from(const Geometry<Words>& geometry, const Position& position) {
    BitPosition result;
    for (const Colour colour : {Colour::White, Colour::Black}) {
      for (const Hole hole : position.pegs(colour)) result.pegs(colour).set(geometry.board().index(hole));
      for (const Link& link : position.links(colour)) result.links(colour).set(geometry.slot_of(link));
    }
    result.to_move = position.to_move();
    return result;
  }

  [[nodiscard]] Position to_position(const Geometry<Words>& geometry, Rules rules) const {
    std::vector<Peg> peg_list;
    std::vector<Link> link_list;
    for (const Colour colour : {Colour::White, Colour::Black}) {
      for (const int hole : pegs(colour)) peg_list.push_back({colour, geometry.board().hole(hole)});
      links(colour).for_each([&](Slot slot) { link_list.push_back(geometry.link(slot)); });
    }
    return Position::set_up(geometry.board(), rules, peg_list, link_list, to_move);
  }

  Holes& pegs(Colour colour) { return pegs_by_colour[index_of(colour)]; }
  Links& links(Colour colour) { return links_by_colour[index_of(colour)]; }
  [[nodiscard]] const Holes& pegs(Colour colour) const { return pegs_by_colour[index_of(colour)]; }
  [[nodiscard]] const Links& links(Colour colour) const { return links_by_colour[index_of(colour)]; }
  [[nodiscard]] Holes occupied() const { return pegs_by_colour[0] | pegs_by_colour[1]; }
  [[nodiscard]] Links all_links() const { return links_by_colour[0] | links_by_colour[1]; }

  [[nodiscard]] Holes free_holes(const Geometry<Words>& geometry, Colour colour) const {
    return geometry.usable(colour) - occupied();
  }

  // The links that a bare peg of the side to move makes at `hole`.
  [[nodiscard]] Links bare_links(const Geometry<Words>& geometry, Rules rules, int hole) const {
    Links made = geometry.touching(hole) & geometry.touching(pegs(to_move));
    if (made.none()) return made;
    const Links blockers = rules == Rules::Pp ? links(opponent(to_move)) : all_links();
    Links{made}.for_each([&](Slot slot) {
      if (geometry.crossing(slot).meets(blockers)) made.reset(slot);
    });
    return made;
  }

  // Plays a bare peg. The turn always changes: passing is up to the caller.
  void play(const Geometry<Words>& geometry, Rules rules, int hole) {
    play_with_links(hole, links(to_move) | bare_links(geometry, rules, hole));
  }

  // Plays a peg after which the mover has exactly `new_links`.
  void play_with_links(int hole, const Links& new_links) {
    pegs(to_move).set(hole);
    links(to_move) = new_links;
    pass();
  }

  void pass() { to_move = opponent(to_move); }

  [[nodiscard]] bool has_chain(const Geometry<Words>& geometry, Colour colour) const {
    const auto [start, goal] = borders_of(colour);
    return pegs(colour).meets(geometry.border(goal)) &&
           geometry.joins(pegs(colour) & geometry.border(start), geometry.border(goal), links(colour));
  }

  // The slots that a possible chain of `colour` may run over.
  [[nodiscard]] Links open_slots(const Geometry<Words>& geometry, Rules rules, Colour colour) const {
    const Links blockers = rules == Rules::NoRemoval ? all_links() : links(opponent(colour));
    return geometry.between(geometry.usable(colour) - pegs(opponent(colour))) - geometry.crossing(blockers);
  }

  [[nodiscard]] bool has_possible_chain(const Geometry<Words>& geometry, Rules rules, Colour colour) const {
    const auto [start, goal] = borders_of(colour);
    return geometry.joins(geometry.border(start), geometry.border(goal), open_slots(geometry, rules, colour));
  }

  friend bool operator==(const BitPosition&, const BitPosition&) = default;
};

}  // namespace twixt
