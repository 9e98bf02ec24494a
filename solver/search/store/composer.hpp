// Finds connections that stored ones make together, as a row of pieces that meet at groups. The stored lemmas
// then count as many times as they can be combined, and no search is needed to combine them.
#pragma once

#include <boost/container/static_vector.hpp>

#include "solver/search/store/clues.hpp"
#include "solver/search/store/knowledge.hpp"

namespace twixt::search {

template <int Words>
class Composer {
 public:
  using Holes = Bitboard<Words>;
  using Ref = LemmaRef<Words>;

  Composer(Knowledge<Words>& knowledge, const Node<Words>& node, const BitGoal& goal)
      : knowledge_(knowledge), arena_(knowledge.arena), node_(node), goal_(goal) {
    node_.to_move = goal.attacker;
  }

  // The attacker wins moving first, or nothing.
  Ref win() {
    return for_each_group([&](const Group& group) {
      Ref found;
      for_each_win(
          group, [&](const Holes& /*zone*/) { return !found; }, [&](const Ref& lemma) { found = lemma; });
      return found;
    });
  }

  // The attacker wins moving second. Failing that, narrows `moves` by the attacker's threats.
  Ref hold(MustPlaySet<Words>& moves) {
    return for_each_group([&](const Group& group) -> Ref {
      for (const Piece& first : group.parts[0].held) {
        for (const Piece& second : group.parts[1].held) {
          if (Ref whole = joined(first, second)) return whole;
        }
      }
      for_each_win(
          group, [&](const Holes& zone) { return moves.could_use(zone); },
          [&](const Ref& lemma) { moves.offer(lemma); });
      return nullptr;
    });
  }

  // After `win` or `hold` has failed: the pieces that it found, by anchor.
  [[nodiscard]] std::array<Ways<Words>, 2> ways() const {
    std::array<Ways<Words>, 2> ways{};
    for (const Group& group : groups_) {
      for (const std::size_t side : {0, 1}) note(group.pegs, group.parts[side], ways[side]);
    }
    return ways;
  }

 private:
  // Connects the anchor `from` to `peg`. Without a lemma, `from` is linked to the whole group already.
  struct Piece {
    Ref lemma;
    int from = 0;
    int peg = 0;

    [[nodiscard]] Holes not_losers() const { return lemma ? lemma->pattern.not_losers : Holes{}; }
  };
  using Pieces = boost::container::static_vector<Piece, 6>;

  // The ways from one anchor to a group.
  struct Part {
    Pieces moving;  // with the attacker to move
    Pieces held;    // with the defender to move

    [[nodiscard]] bool empty() const { return moving.empty() && held.empty(); }
  };

  struct Group {
    Holes pegs;
    std::array<Part, 2> parts{};  // by anchor
    bool has_news = true;
  };

  void note(const Holes& pegs, const Part& part, Ways<Words>& ways) const {
    if (part.empty()) return;
    const bool is_held = !part.held.empty();
    Holes zone = arena_.holes();
    for (const Piece& piece : is_held ? part.held : part.moving) {
      zone &= piece.not_losers();
      if (!is_held) ways.threatened_moves |= knowledge_.maker.first_peg(*piece.lemma);
    }
    (is_held ? ways.held_zones : ways.threatened_zones) |= zone;
    (is_held ? ways.held_pegs : ways.threatened_pegs) |= pegs;
  }

  template <class Try>
  Ref for_each_group(Try attempt) {
    const auto try_once = [&](Group& group) {
      return std::exchange(group.has_news, false) && !group.parts[0].empty() && !group.parts[1].empty()
                 ? attempt(group)
                 : nullptr;
    };
    for (Holes rest = node_.pegs(goal_.attacker); rest.any(); rest -= groups_.back().pegs) {
      Group& group =
          groups_.emplace_back(Group{arena_.flood(Holes::single(rest.first()), node_.links(goal_.attacker))});
      for (const std::size_t side : {0, 1}) gather(group, side);
      if (Ref lemma = try_once(group)) return lemma;
    }
    for (const std::size_t side : {1, 0}) spread(side);
    for (Group& group : groups_) {
      if (Ref lemma = try_once(group)) return lemma;
    }
    return nullptr;
  }

  [[nodiscard]] int anchor(std::size_t side) const { return side == 0 ? goal_.from : goal_.to; }
  [[nodiscard]] BitGoal between(int a, int b) const { return BitGoal::between(goal_.attacker, a, b); }

  // Calls `use(lemma)` with the stored connections that fit and can be joined, if `is_wanted(turn)`.
  void find(int a, int b, auto is_wanted, auto use) {
    knowledge_.find(node_, between(a, b), goal_.attacker, [&](const auto& match) {
      if (is_wanted(match.turn) && match.lemma.self_contained && match.lemma.fits(arena_, node_))
        use(knowledge_.index.take(match));
    });
  }

  static Pieces& pieces_for(Part& part, Turn turn) { return turn == Turn::Winner ? part.moving : part.held; }
  static bool is_full(const Pieces& pieces) { return pieces.size() == pieces.capacity(); }

  void gather(Group& group, std::size_t side) {
    Part& part = group.parts[side];
    if (group.pegs.meets(anchor_holes(arena_, anchor(side))))
      return part.held.push_back({nullptr, anchor(side)});
    for (const int peg : group.pegs) {
      if (peg == anchor(1 - side)) continue;
      find(
          anchor(side), peg, [&](Turn turn) { return !is_full(pieces_for(part, turn)); },
          [&](const Ref& lemma) {
            pieces_for(part, lemma->turn).push_back({lemma, anchor(side), peg});
          });
    }
  }

  // Carries the hold on one anchor from group to group. The one piece that needs a move is always the last
  // from the first anchor, so the second must be spread first.
  void spread(std::size_t side) {
    boost::container::small_vector<Group*, 8> reached;
    for (Group& group : groups_) {
      if (!group.parts[side].held.empty()) reached.push_back(&group);
    }
    for (std::size_t i = 0; i < reached.size(); ++i) {
      for (Group& next : groups_) {
        if (!next.parts[side].held.empty()) continue;
        extend(*reached[i], next, side);
        if (!next.parts[side].held.empty()) reached.push_back(&next);
      }
    }
  }

  void extend(const Group& from, Group& to, std::size_t side) {
    Part& part = to.parts[side];
    const auto is_wanted = [&](Turn turn) {
      return turn == Turn::Winner ? side == 0 && !to.parts[1].held.empty() && !is_full(part.moving)
                                  : part.held.size() < 2;
    };
    for (const int start : from.pegs) {
      for (const int end : to.pegs& arena_.nearby(start)) {
        if (end == anchor(0) || end == anchor(1)) continue;
        find(start, end, is_wanted, [&](const Ref& step) {
          for (const Piece& held : from.parts[side].held) {
            const Ref longer = step->turn == Turn::Winner ? move_then_join({step, end, start}, held)
                                                          : joined({step, end, start}, held);
            if (!longer) continue;
            pieces_for(part, longer->turn).push_back({longer, anchor(side), end});
            to.has_news = true;
            return;
          }
        });
      }
    }
  }

  // The connection between the anchors of two pieces that end in one group, if they cannot disturb each
  // other.
  [[nodiscard]] Ref joined(const Piece& piece, const Piece& other) const {
    if (!piece.lemma) return other.lemma ? joined(other, piece) : nullptr;
    if (other.from == piece.peg) return piece.lemma;
    LemmaMaker<Words>& maker = knowledge_.maker;
    const BitGoal rest_goal = between(other.from, piece.peg);
    Ref rest = other.lemma ? other.lemma : knowledge_.reasoner.connected(node_, rest_goal);
    if (!maker.can_join(*piece.lemma, *rest)) return nullptr;
    if (other.lemma && other.peg != piece.peg) {
      const Ref links = knowledge_.reasoner.connected(node_, between(piece.peg, other.peg));
      if (!maker.can_join(*rest, *links) || !maker.can_join(*piece.lemma, *links)) return nullptr;
      rest = maker.join(rest_goal, {rest, links}, 1);
    }
    return maker.join(between(piece.from, other.from), {piece.lemma, rest}, 1);
  }

  template <class IsWanted, class Use>
  void for_each_win(const Group& group, IsWanted is_wanted, Use use) const {
    for (const std::size_t side : {0, 1}) {
      for (const Piece& moving : group.parts[side].moving) {
        for (const Piece& held : group.parts[1 - side].held) {
          if (!is_wanted(moving.not_losers() | held.not_losers())) continue;
          if (const Ref lemma = move_then_join(moving, held)) use(lemma);
        }
      }
    }
  }

  // Plays the move of one piece, after which both hold.
  [[nodiscard]] Ref move_then_join(const Piece& moving, const Piece& held) const {
    if (held.lemma && !knowledge_.maker.can_join(*moving.lemma, *held.lemma)) return nullptr;
    return knowledge_.reasoner.by_move_in_part(node_, moving.lemma, [&](const Ref& rest) {
      return joined({rest, moving.from, moving.peg}, held);
    });
  }

  Knowledge<Words>& knowledge_;
  const Arena<Words>& arena_;
  Node<Words> node_;  // with the attacker to move
  BitGoal goal_;
  boost::container::small_vector<Group, 12> groups_;
};

}  // namespace twixt::search
