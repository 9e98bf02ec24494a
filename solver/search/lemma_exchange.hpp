// Converts between facts and the lemmas that leave or enter a prover.
#pragma once

#include <unordered_map>

#include "solver/search/knowledge.hpp"
#include "solver/search/lemma_shape.hpp"
#include "solver/search/progress.hpp"

namespace twixt::search {

template <int Words>
class LemmaExchange {
 public:
  using Ref = FactRef<Words>;

  explicit LemmaExchange(Knowledge<Words>& knowledge) : knowledge_(knowledge), arena_(knowledge.arena) {}

  // Passes `fact` and its premises to `sink`, unless it has had them, and returns its number.
  // `mark_of(fact)` is a reference to one more than a fact's number, or to 0 while it has none.
  template <class Sink, class MarkOf>
  std::uint32_t write(const Fact<Words>& fact, const Sink& sink, std::uint32_t& count,
                      MarkOf& mark_of) const {
    if (const std::uint32_t mark = mark_of(fact); mark != 0) return mark - 1;
    Lemma lemma = lemma_of(fact);
    for (const Ref& premise : premises_of(fact))
      lemma.premises.push_back(write(*premise, sink, count, mark_of));
    sink(std::move(lemma));
    if (!knowledge_.options.keep_proofs) std::vector<Ref>().swap(fact.premises);
    mark_of(fact) = ++count;
    return count - 1;
  }

  // The fact for a lemma whose premises are in `earlier`.
  Ref read(const Lemma& lemma, std::span<const Ref> earlier) const {
    const Board& board = arena_.board();
    check_shape(board, lemma, earlier.size());
    auto fact =
        knowledge_.maker.draft(lemma.step, BitGoal::of(board, lemma.goal), lemma.winner, bits(lemma.pattern));
    fact->mirror = lemma.mirror;
    fact->hole = static_cast<std::int16_t>(lemma.hole ? board.index(*lemma.hole) : kPass);
    for (const std::optional<Crossing>& crossing : lemma.cases) {
      fact->cases.push_back(
          crossing ? std::pair(arena_.slot_of(crossing->first), arena_.slot_of(crossing->second)) : kNoChain);
    }
    // The true work is not passed on, so the size of the proof stands in for it.
    std::vector<Ref> premises;
    std::uint64_t work = 1;
    for (const std::uint32_t number : lemma.premises) {
      if (!earlier[number]) throw RuleError("a lemma's premises are missing");
      work += premises.emplace_back(earlier[number])->work;
    }
    fact->work = saturated(work);
    return knowledge_.maker.finish(std::move(fact), premises);
  }

  // For a fact that has been handed out, and in which a side is to move.
  [[nodiscard]] Summary summary_of(const Fact<Words>& fact) const {
    Summary summary{.number = fact.stream_mark - 1,
                    .nodes = fact.work,
                    .goal = fact.goal.to_goal(arena_.board()),
                    .winner = fact.winner,
                    .pattern = lemma_of(fact).pattern,
                    .winner_moves = fact.turn == Turn::Winner,
                    .self_contained = fact.self_contained,
                    .reach = list(fact.reach)};
    if (summary.winner_moves) std::tie(summary.hole, summary.links) = first_move(fact);
    return summary;
  }

  Ref read(const Summary& summary) const {
    const Board& board = arena_.board();
    check_shape(board, summary);
    const BitGoal goal = BitGoal::of(board, summary.goal);
    const Step step = summary.winner_moves ? Step::Move : Step::Replies;
    auto fact = knowledge_.maker.draft(step, goal, summary.winner, bits(summary.pattern));
    knowledge_.maker.finish(fact, {});
    fact->work = summary.nodes;
    fact->self_contained = summary.self_contained;
    fact->reach = bits(summary.reach);
    fact->stream_mark = summary.number + 1;
    if (!summary.winner_moves) return fact;
    fact->hole = static_cast<std::int16_t>(summary.hole ? board.index(*summary.hole) : kPass);
    // Not a true fact: it only holds the links for `first_move`, and must never be joined to another.
    auto stand_in = knowledge_.maker.draft(Step::Replies, goal, summary.winner,
                                           bits(Pattern{{}, {}, {}, summary.links, {}}));
    fact->next = knowledge_.maker.finish(stand_in, {});
    stand_in->self_contained = false;
    return fact;
  }

  // The hole that the winner takes, if they are to move and do not pass, and the links that they need then.
  [[nodiscard]] std::pair<std::optional<Hole>, std::vector<Link>> first_move(const Fact<Words>& fact) const {
    const Fact<Words>* source = &fact;
    Mirror mirror = Mirror::None;
    for (; source->step == Step::Mirror || source->step == Step::Block; source = &*source->next)
      mirror = mirror ^ source->mirror;
    if (source->step != Step::Move || source->hole == kPass) return {};
    return {arena_.board().hole(arena_.mirrored(mirror, static_cast<int>(source->hole))),
            list(arena_.mirrored(mirror, source->next->pattern.present))};
  }

  [[nodiscard]] std::vector<Link> list(const LinkSet<Words>& set) const {
    std::vector<Link> links;
    links.reserve(set.count());
    for (const int upper : set.uppers[0] | set.uppers[1] | set.uppers[2] | set.uppers[3]) {
      for (int d = 0; d < kDirections; ++d) {
        if (set.uppers[d].test(upper)) links.push_back(arena_.link(slot_at(upper, d)));
      }
    }
    return links;
  }

 private:
  static std::span<const Ref> premises_of(const Fact<Words>& fact) {
    if (fact.step == Step::Replies || fact.step == Step::Join) return fact.premises;
    return {&fact.next, fact.next ? 1U : 0U};
  }

  [[nodiscard]] Lemma lemma_of(const Fact<Words>& fact) const {
    const BitPattern<Words>& pattern = fact.pattern;
    Lemma lemma;
    lemma.goal = fact.goal.to_goal(arena_.board());
    lemma.winner = fact.winner;
    lemma.pattern = {list(pattern.not_losers), list(pattern.not_winners), list(pattern.occupied),
                     list(pattern.present), list(pattern.absent)};
    lemma.step = fact.step;
    lemma.mirror = fact.mirror;
    if (fact.hole != kPass) lemma.hole = arena_.board().hole(fact.hole);
    for (const std::pair<Slot, Slot>& slots : fact.cases) {
      lemma.cases.emplace_back();
      if (slots != kNoChain)
        lemma.cases.back() = Crossing{arena_.link(slots.first), arena_.link(slots.second)};
    }
    return lemma;
  }

  [[nodiscard]] std::vector<Hole> list(const Bitboard<Words>& set) const {
    std::vector<Hole> holes;
    holes.reserve(set.count());
    for (const int hole : set) holes.push_back(arena_.board().hole(hole));
    return holes;
  }

  [[nodiscard]] Bitboard<Words> bits(const std::vector<Hole>& holes) const {
    Bitboard<Words> set;
    for (const Hole hole : holes) set.set(arena_.board().index(hole));
    return set;
  }

  [[nodiscard]] LinkSet<Words> bits(const std::vector<Link>& links) const {
    LinkSet<Words> set;
    for (const Link& link : links) set.set(arena_.slot_of(link));
    return set;
  }

  [[nodiscard]] BitPattern<Words> bits(const Pattern& pattern) const {
    return {bits(pattern.not_losers), bits(pattern.not_winners), bits(pattern.occupied),
            bits(pattern.present), bits(pattern.absent)};
  }

  Knowledge<Words>& knowledge_;
  const Arena<Words>& arena_;
};

}  // namespace twixt::search
