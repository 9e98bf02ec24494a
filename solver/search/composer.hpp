// Finds connections that two stored ones make together, meeting at a group. The stored facts then count as
// many times as they can be paired, and no search is needed to pair them.
#pragma once

#include <boost/container/static_vector.hpp>

#include "solver/search/knowledge.hpp"

namespace twixt::search {

template <int Words>
class Composer {
 public:
  using Holes = Bitboard<Words>;
  using Ref = FactRef<Words>;

  Composer(Knowledge<Words>& knowledge, const Node<Words>& node, const BitGoal& goal)
      : knowledge_(knowledge), arena_(knowledge.arena), node_(node), goal_(goal) {
    node_.to_move = goal.attacker;
  }

  // The attacker wins moving first, or nothing.
  Ref win() {
    return for_each_group([&] {
      Ref found;
      for_each_win([&](const Holes& /*zone*/) { return !found; }, [&](const Ref& fact) { found = fact; });
      return found;
    });
  }

  // The attacker wins moving second. Failing that, narrows `moves` by the attacker's threats.
  Ref hold(MustPlay<Words>& moves) {
    return for_each_group([&]() -> Ref {
      for (const Piece& first : parts_[0].held) {
        for (const Piece& second : parts_[1].held) {
          if (Ref whole = joined(first, second, 1)) return whole;
        }
      }
      for_each_win([&](const Holes& zone) { return moves.could_use(zone); },
                   [&](const Ref& fact) { moves.offer(fact); });
      return nullptr;
    });
  }

 private:
  // Connects an anchor to `peg`. Without a fact, the two are linked already.
  struct Piece {
    Ref fact;
    int peg = 0;

    [[nodiscard]] Holes not_losers() const { return fact ? fact->pattern.not_losers : Holes{}; }
  };
  using Pieces = boost::container::static_vector<Piece, 6>;

  // The ways from one anchor to a group.
  struct Part {
    Pieces moving;  // with the attacker to move
    Pieces held;    // with the defender to move
  };

  template <class Try>
  Ref for_each_group(Try attempt) {
    for (Holes rest = node_.pegs(goal_.attacker); rest.any();) {
      const Holes group = arena_.flood(Holes::single(rest.first()), node_.links(goal_.attacker));
      rest -= group;
      if (!gather(0, group) || !gather(1, group)) continue;
      if (Ref fact = attempt()) return fact;
    }
    return nullptr;
  }

  [[nodiscard]] int anchor(std::size_t side) const { return side == 0 ? goal_.from : goal_.to; }
  [[nodiscard]] BitGoal between(int a, int b) const { return BitGoal::between(goal_.attacker, a, b); }

  bool gather(std::size_t side, const Holes& group) {
    Part& part = parts_[side];
    part.moving.clear();
    part.held.clear();
    if (group.meets(anchor_holes(arena_, anchor(side)))) {
      part.held.emplace_back();
      return true;
    }
    for (const int peg : group) {
      if (peg == anchor(1 - side)) continue;
      knowledge_.index.find(node_, between(anchor(side), peg), goal_.attacker, [&](const auto& item) {
        Pieces& pieces = item.turn == Turn::Winner ? part.moving : part.held;
        if (pieces.size() == pieces.capacity() || !item.fact->self_contained) return;
        if (item.fact->fits(arena_, node_)) pieces.push_back({item.fact, peg});
      });
    }
    return !part.moving.empty() || !part.held.empty();
  }

  // The whole connection, if the pieces cannot disturb each other. `other` is of the anchor `other_side`.
  [[nodiscard]] Ref joined(const Piece& piece, const Piece& other, std::size_t other_side) const {
    if (!piece.fact) return other.fact ? joined(other, piece, 1 - other_side) : nullptr;
    FactMaker<Words>& maker = knowledge_.maker;
    const BitGoal rest_goal = between(anchor(other_side), piece.peg);
    Ref rest = other.fact ? other.fact : knowledge_.reasoner.connected(node_, rest_goal);
    if (!maker.can_join(*piece.fact, *rest)) return nullptr;
    if (other.fact && other.peg != piece.peg) {
      const Ref links = knowledge_.reasoner.connected(node_, between(piece.peg, other.peg));
      if (!maker.can_join(*rest, *links) || !maker.can_join(*piece.fact, *links)) return nullptr;
      rest = maker.join(rest_goal, {rest, links}, 1);
    }
    return maker.join(goal_, {piece.fact, rest}, 1);
  }

  template <class IsWanted, class Use>
  void for_each_win(IsWanted is_wanted, Use use) const {
    for (const std::size_t side : {0, 1}) {
      for (const Piece& moving : parts_[side].moving) {
        for (const Piece& held : parts_[1 - side].held) {
          if (held.fact && !knowledge_.maker.can_join(*moving.fact, *held.fact)) continue;
          if (!is_wanted(moving.not_losers() | held.not_losers())) continue;
          if (const Ref fact = move_then_join(moving, held, 1 - side)) use(fact);
        }
      }
    }
  }

  // Plays the move of one piece, after which both hold.
  [[nodiscard]] Ref move_then_join(const Piece& moving, const Piece& held, std::size_t held_side) const {
    const bool is_image = moving.fact->step == Step::Mirror;
    const Fact<Words>& source = is_image ? *moving.fact->next : *moving.fact;
    if (source.step != Step::Move || source.hole == kPass || !source.next->self_contained) return nullptr;
    const Mirror mirror = is_image ? moving.fact->mirror : Mirror::None;
    const int hole = arena_.mirrored(mirror, static_cast<int>(source.hole));
    const Ref whole = joined({knowledge_.maker.mirrored(source.next, mirror), moving.peg}, held, held_side);
    if (!whole) return nullptr;
    const LinkSet<Words> links =
        arena_.relinks() ? whole->pattern.present
                         : node_.links(goal_.attacker) | node_.links_from(arena_, goal_.attacker, hole);
    if (!whole->fits(arena_, node_.after(arena_, hole, links))) return nullptr;
    return knowledge_.reasoner.by_move(node_, hole, whole, 1);
  }

  Knowledge<Words>& knowledge_;
  const Arena<Words>& arena_;
  Node<Words> node_;  // with the attacker to move
  BitGoal goal_;
  std::array<Part, 2> parts_;
};

}  // namespace twixt::search
