// What can be said about a position without searching it.
#pragma once

#include "solver/search/store/composer.hpp"

namespace twixt::search {

template <int Words>
class Lookup {
 public:
  using Ref = LemmaRef<Words>;
  using Match = typename PatternIndex<Words>::Match;

  explicit Lookup(Knowledge<Words>& knowledge) : knowledge_(knowledge), arena_(knowledge.arena) {}

  // The goal is decided on the board, or the mover connects with this move.
  [[nodiscard]] Ref at_sight(const Node<Words>& node, const BitGoal& goal) const {
    const Reasoner<Words>& reasoner = knowledge_.reasoner;
    const std::optional<BitGoal> own = goal.connection_of(node.to_move);
    if (Ref lemma = reasoner.connected(node, goal)) return lemma;
    if (const auto defenders = goal.connection_of(goal.defender())) {
      if (Ref lemma = reasoner.connected(node, *defenders)) return lemma;
    }
    if (own && knowledge_.options.techniques.threats) {
      for (const int hole : reasoner.connecting_holes(node, *own)) {
        if (Ref lemma = reasoner.connects_at(node, *own, hole)) return lemma;
      }
    }
    return reasoner.cut_off(node, goal);
  }

  // The table's entry for the question, turned to match `node`; an empty one if there is none.
  [[nodiscard]] Entry<Words> entry(const Node<Words>& node, const BitGoal& goal,
                                   const OrientedKey& key) const {
    Entry<Words> found;
    if (!knowledge_.table.find(key.key, [&](const Entry<Words>& stored) { found = stored; })) return found;
    if (const Mirror mirror = found.mirror ^ key.mirror; mirror != Mirror::None) turn(found, mirror);
    const bool holds =
        !found.lemma || (found.lemma->settles(goal) && found.lemma->applies_with(node.to_move) &&
                         found.lemma->fits(arena_, node));
    return holds ? found : Entry<Words>{};
  }

  [[nodiscard]] Entry<Words> entry(const Node<Words>& node, const BitGoal& goal) const {
    return entry(node, goal, knowledge_.keys.key_of(node, goal));
  }

  // The stored pattern with the smallest zone that settles the question. Failing that, narrows `moves` by the
  // opponent's threats, and puts the connections that it met in `clues`.
  [[nodiscard]] Ref from_patterns(const Node<Words>& node, const BitGoal& goal, MustPlaySet<Words>& moves,
                                  Clues<Words>& clues) const {
    Ref found;
    const auto consider = [&](const Match& match) {
      if (found && match.not_losers.count() >= found->pattern.not_losers.count()) return;
      if (match.lemma.fits(arena_, node)) found = knowledge_.index.take(match);
    };
    find(node, goal, node.to_move, [&](const Match& match) {
      if (match.turn == Turn::Winner) consider(match);
    });
    if (found) return found;
    find(node, goal, opponent(node.to_move), [&](const Match& match) {
      if (match.turn != Turn::Winner) {
        consider(match);
      } else if (!found && moves.could_use(match.not_losers) && match.lemma.fits(arena_, node)) {
        moves.offer(knowledge_.index.take(match));
      }
    });
    if (found) return found;
    add_threats_to_connect(node, goal, moves);
    return moves.is_empty() ? nullptr : by_composing(node, goal, moves, clues);
  }

  // The answer from any of the above.
  [[nodiscard]] Ref remembered(const Node<Words>& node, const BitGoal& goal, MustPlaySet<Words>& moves,
                               Clues<Words>& clues) const {
    Ref lemma = at_sight(node, goal);
    if (!lemma) lemma = entry(node, goal).lemma;
    return lemma ? lemma : from_patterns(node, goal, moves, clues);
  }

 private:
  template <class Visit>
  void find(const Node<Words>& node, const BitGoal& goal, Colour winner, Visit visit) const {
    if (const auto own = goal.connection_of(winner)) knowledge_.find(node, *own, winner, visit);
    if (winner != goal.attacker) knowledge_.find(node, goal, winner, visit);
  }

  [[nodiscard]] Ref by_composing(const Node<Words>& node, const BitGoal& goal, MustPlaySet<Words>& moves,
                                 Clues<Words>& clues) const {
    const Techniques& techniques = knowledge_.options.techniques;
    if (!techniques.composition || !techniques.patterns) return nullptr;
    for (const Colour colour : {node.to_move, opponent(node.to_move)}) {
      const std::optional<BitGoal> connection = goal.connection_of(colour);
      if (!connection) continue;
      Composer<Words> composer(knowledge_, node, *connection);
      if (Ref lemma = colour == node.to_move ? composer.win() : composer.hold(moves)) return lemma;
      clues.ways[index_of(colour)] = composer.ways();
    }
    return nullptr;
  }

  void turn(Entry<Words>& entry, Mirror mirror) const {
    if (entry.lemma) entry.lemma = knowledge_.maker.mirrored(entry.lemma, mirror);
    const auto turned = [&](std::int16_t hole) {
      return static_cast<std::int16_t>(arena_.mirrored(mirror, hole));
    };
    for (RankedHole& ranked : entry.plan.holes) ranked.hole = turned(ranked.hole);
    for (Split& split : entry.plan.splits) split.peg = turned(split.peg);
  }

  void add_threats_to_connect(const Node<Words>& node, const BitGoal& goal, MustPlaySet<Words>& moves) const {
    const Techniques& techniques = knowledge_.options.techniques;
    const std::optional<BitGoal> others = goal.connection_of(opponent(node.to_move));
    if (!others || !techniques.threats || !techniques.patterns) return;
    Node<Words> passed = node;
    passed.pass();
    int left = 4;  // more than this hardly ever refute another move
    for (const int hole : knowledge_.reasoner.connecting_holes(passed, *others)) {
      if (moves.is_empty() || left-- == 0) return;
      if (const Ref threat = knowledge_.reasoner.connects_at(passed, *others, hole)) moves.offer(threat);
    }
  }

  Knowledge<Words>& knowledge_;
  const Arena<Words>& arena_;
};

}  // namespace twixt::search
