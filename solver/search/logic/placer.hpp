// Puts goals, patterns and positions, as lists or as bitboards, at their place on a board. Conditions that
// fall off the board are left out, as no peg or link can be there.
#pragma once

#include "solver/game/placement.hpp"
#include "solver/search/logic/bit_goal.hpp"
#include "solver/search/logic/bit_pattern.hpp"
#include "solver/search/logic/node.hpp"

namespace twixt::search {

template <int Words>
class Placer {
 public:
  using Holes = Bitboard<Words>;
  using Links = LinkSet<Words>;

  explicit Placer(const Arena<Words>& arena, const Placement& placement = {})
      : arena_(arena), board_(arena.board()), place_(placement) {}

  // Whether `winner` may use each hole that the pattern needs vacant or occupied. Both are as they are after.
  template <class AnyPattern>
  [[nodiscard]] bool has_room(const AnyPattern& pattern, Colour winner) const {
    for (const auto* holes : {&pattern.not_winners, &pattern.occupied}) {
      for (const auto hole : *holes) {
        if (!board_.may_use(winner, place_(as_hole(hole)))) return false;
      }
    }
    return true;
  }

  [[nodiscard]] int index(auto hole) const { return board_.index(place_(as_hole(hole))); }
  [[nodiscard]] Slot slot(const Link& link) const { return arena_.slot_of(place_(link)); }

  [[nodiscard]] BitGoal goal(const Goal& goal) const {
    const auto image = [&](const Anchor& anchor) {
      return anchor_of(board_, std::visit([&](auto end) { return Anchor(place_(end)); }, anchor));
    };
    return BitGoal::between(place_(goal.attacker), image(goal.from), image(goal.to));
  }

  [[nodiscard]] Holes holes(const auto& source) const {
    Holes result;
    for (const auto hole : source) {
      if (const Hole image = place_(as_hole(hole)); board_.exists(image)) result.set(board_.index(image));
    }
    return result;
  }

  [[nodiscard]] Links links(const std::vector<Link>& source) const {
    Links result;
    for (const Link& link : source) add(result, link);
    return result;
  }
  [[nodiscard]] Links links(const Links& source) const {
    Links result;
    source.for_each([&](Slot slot) { add(result, arena_.link(slot)); });
    return result;
  }

  [[nodiscard]] BitPattern<Words> pattern(const auto& source) const {
    return {holes(source.not_losers), holes(source.not_winners), holes(source.occupied),
            links(source.present), links(source.absent)};
  }

  [[nodiscard]] Node<Words> node(const Node<Words>& source) const {
    BitPosition<Words> image{.to_move = place_(source.to_move)};
    for (const Colour colour : {Colour::White, Colour::Black}) {
      image.pegs(place_(colour)) = holes(source.pegs(colour));
      image.links(place_(colour)) = links(source.links(colour));
    }
    return Node<Words>::of(arena_, image);
  }

 private:
  [[nodiscard]] Hole as_hole(int index) const { return board_.hole(index); }
  [[nodiscard]] static Hole as_hole(Hole hole) { return hole; }

  void add(Links& links, const Link& link) const {
    const Link image = place_(link);
    if (board_.exists(image.upper) && board_.exists(image.lower)) links.set(arena_.slot_of(image));
  }

  const Arena<Words>& arena_;
  Board board_;
  Placement place_;
};

}  // namespace twixt::search
