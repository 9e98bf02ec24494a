// Turns what the search finds out about a position into facts. Values come from here and nowhere else.
#pragma once

#include "solver/search/end_patterns.hpp"
#include "solver/search/fact_maker.hpp"
#include "solver/search/move_pattern.hpp"
#include "solver/search/replies_pattern.hpp"

namespace twixt::search {

template <int Words>
class Reasoner {
 public:
  using Holes = Bitboard<Words>;
  using Links = LinkSet<Words>;
  using Ref = FactRef<Words>;

  // Without `generalise`, each fact is about one exact position.
  Reasoner(const Arena<Words>& arena, FactMaker<Words>& maker, bool generalise)
      : arena_(arena), maker_(maker), generalise_(generalise) {}

  // The attacker has a chain.
  [[nodiscard]] Ref connected(const Node<Words>& node, const BitGoal& goal) const {
    const ChainFinder<Words> finder(arena_, goal);
    if (!arena_.joins(finder.from(), finder.to(), node.links(goal.attacker))) return nullptr;
    const BitPattern<Words> pattern =
        generalise_ ? chain_pattern(arena_, node, goal, *finder.shortest(node.links(goal.attacker)))
                    : BitPattern<Words>::exactly(arena_, node, goal.attacker);
    return maker_.finish(maker_.draft(Step::Chain, goal, goal.attacker, pattern), {});
  }

  // The attacker can never have one.
  [[nodiscard]] Ref cut_off(const Node<Words>& node, const BitGoal& goal) const {
    ChainFinder<Words> finder(arena_, goal);
    if (finder.search(node.possible(arena_, goal.attacker)) != ChainFinder<Words>::Outcome::None)
      return nullptr;
    const BitPattern<Words> pattern = generalise_ ? CutShrinker<Words>(arena_, node, goal, finder).shrink()
                                                  : BitPattern<Words>::exactly(arena_, node, goal.defender());
    auto cut = maker_.draft(Step::Cut, goal, goal.defender(), pattern);
    cut->cases = finder.cases();
    return maker_.finish(std::move(cut), {});
  }

  // The holes where the attacker might connect at once; all of them do, unless links get in each other's way.
  [[nodiscard]] Holes connecting_holes(const Node<Words>& node, const BitGoal& goal) const {
    const Holes& pegs = node.pegs(goal.attacker);
    const Links open = node.possible(arena_, goal.attacker);
    const Links solid = open & arena_.between(pegs);
    const Holes from = anchor_holes(arena_, goal.from);
    const Holes to = anchor_holes(arena_, goal.to);
    const Holes from_side = arena_.flood(from & pegs, solid);
    const Holes free = node.free_holes(arena_, goal.attacker);
    if (from_side.meets(to)) return free;
    return free & (from | arena_.step(from_side, open)) &
           (to | arena_.step(arena_.flood(to & pegs, solid), open));
  }

  // The attacker, to move in `node`, connects with a peg at `hole`; or nothing.
  [[nodiscard]] Ref connects_at(const Node<Words>& node, const BitGoal& goal, int hole) const {
    Links links = node.links(goal.attacker) | node.links_from(arena_, goal.attacker, hole);
    if (arena_.relinks()) {
      ChainFinder<Words> finder(arena_, goal);
      if (finder.search(allowed_links(arena_, node, hole)) != ChainFinder<Words>::Outcome::Found)
        return nullptr;
      links = finder.chain();
    }
    const Ref chain = connected(node.after(arena_, hole, links), goal);
    return chain ? by_move(node, hole, chain, 0) : nullptr;
  }

  // The mover wins, because `after` fits the position after the move at `hole`.
  [[nodiscard]] Ref by_move(const Node<Words>& node, int hole, const Ref& after, std::uint32_t work) const {
    // If the proof has no use for the peg, its answer to a pass wins here as well, and needs less.
    const bool is_idle = hole != kPass && after->step == Step::Replies && !after->pattern.occupied.test(hole);
    if (is_idle && after->next && after->next->fits(arena_, node)) return after->next;
    auto fact = maker_.draft(Step::Move, after->goal, node.to_move,
                             generalise_ ? pattern_before_move(arena_, node, hole, after->pattern)
                                         : BitPattern<Words>::exactly(arena_, node, node.to_move));
    fact->hole = static_cast<std::int16_t>(hole);
    fact->work = work;
    return maker_.finish(std::move(fact), {&after, 1});
  }

  // The mover loses, because `moves` is empty.
  [[nodiscard]] Ref by_replies(const Node<Words>& node, const BitGoal& goal, const MustPlay<Words>& moves,
                               std::uint32_t work) const {
    const Colour winner = opponent(node.to_move);
    const RepliesPattern<Words> replies(arena_, node, goal, moves);
    auto premises = replies.premises();
    const bool is_mixed =
        std::ranges::any_of(premises, [&](const Ref& premise) { return premise->goal == goal; });
    auto fact =
        maker_.draft(Step::Replies, is_mixed ? goal : BitGoal::chain(winner), winner,
                     generalise_ ? replies.pattern() : BitPattern<Words>::exactly(arena_, node, winner));
    fact->next = replies.answer_to_pass();
    fact->work = work;
    for (Ref& premise : premises) premise = maker_.about(fact->goal, premise);
    return maker_.finish(std::move(fact), {premises.data(), premises.size()});
  }

 private:
  const Arena<Words>& arena_;
  FactMaker<Words>& maker_;
  bool generalise_;
};

}  // namespace twixt::search
