// What can be said about a position without searching it.
#pragma once

#include "solver/search/knowledge.hpp"

namespace twixt::search {

template <int Words>
class Recall {
 public:
  using Ref = FactRef<Words>;
  using Item = typename PatternIndex<Words>::Item;

  explicit Recall(Knowledge<Words>& knowledge) : knowledge_(knowledge), arena_(knowledge.arena) {}

  // The goal is decided on the board, or the attacker connects with this move.
  [[nodiscard]] Ref at_sight(const Node<Words>& node, const BitGoal& goal) const {
    const Reasoner<Words>& reasoner = knowledge_.reasoner;
    if (Ref fact = reasoner.decided(node, goal)) return fact;
    if (node.to_move != goal.attacker || !knowledge_.options.techniques.threats) return nullptr;
    for (const int hole : reasoner.connecting_holes(node, goal)) {
      if (Ref fact = reasoner.connects_at(node, goal, hole)) return fact;
    }
    return nullptr;
  }

  // The table's entry for the question, turned to match `node`; an empty one if there is none.
  [[nodiscard]] Entry<Words> entry(const Node<Words>& node, const BitGoal& goal,
                                   const OrientedKey& key) const {
    Entry<Words> found;
    if (!knowledge_.table.find(key.key, [&](const Entry<Words>& stored) { found = stored; })) return found;
    if (const Mirror mirror = found.mirror ^ key.mirror; mirror != Mirror::None) turn(found, mirror);
    const bool holds = !found.fact || (found.fact->goal == goal && found.fact->applies_with(node.to_move) &&
                                       found.fact->fits(arena_, node));
    return holds ? found : Entry<Words>{};
  }

  // A stored pattern that settles the question. Failing that, narrows `moves` by the opponent's threats.
  [[nodiscard]] Ref from_patterns(const Node<Words>& node, const BitGoal& goal,
                                  MustPlay<Words>& moves) const {
    Ref found;
    knowledge_.index.find(node, goal, node.to_move, [&](const Item& item) {
      if (item.turn == Turn::Winner && item.fact->fits(arena_, node)) found = item.fact;
      return found != nullptr;
    });
    if (found) return found;
    knowledge_.index.find(node, goal, opponent(node.to_move), [&](const Item& item) {
      if (item.turn == Turn::Winner && !moves.could_use(item.not_losers)) return false;
      if (!item.fact->fits(arena_, node)) return false;
      if (item.turn == Turn::Winner) {
        moves.offer(item.fact);
      } else {
        found = item.fact;
      }
      return found != nullptr;
    });
    if (!found) add_threats_to_connect(node, goal, moves);
    return found;
  }

 private:
  void turn(Entry<Words>& entry, Mirror mirror) const {
    if (entry.fact) entry.fact = knowledge_.maker.mirrored(entry.fact, mirror);
    const auto turned = [&](std::int16_t hole) {
      return static_cast<std::int16_t>(arena_.mirrored(mirror, hole));
    };
    for (RankedHole& ranked : entry.plan.holes) ranked.hole = turned(ranked.hole);
    for (Split& split : entry.plan.splits) split.peg = turned(split.peg);
  }

  void add_threats_to_connect(const Node<Words>& node, const BitGoal& goal, MustPlay<Words>& moves) const {
    const Techniques& techniques = knowledge_.options.techniques;
    if (node.to_move == goal.attacker || !techniques.threats || !techniques.patterns) return;
    Node<Words> passed = node;
    passed.pass();
    int left = 4;  // more than this hardly ever refute another move
    for (const int hole : knowledge_.reasoner.connecting_holes(passed, goal)) {
      if (moves.is_empty() || left-- == 0) return;
      if (const Ref threat = knowledge_.reasoner.connects_at(passed, goal, hole)) moves.offer(threat);
    }
  }

  Knowledge<Words>& knowledge_;
  const Arena<Words>& arena_;
};

}  // namespace twixt::search
