// Converts between facts and the lemmas that leave or enter a prover.
#pragma once

#include <unordered_map>

#include "solver/search/knowledge.hpp"
#include "solver/search/lemma_shape.hpp"

namespace twixt::search {

template <int Words>
class LemmaExchange {
 public:
  using Ref = FactRef<Words>;

  explicit LemmaExchange(Knowledge<Words>& knowledge) : knowledge_(knowledge), arena_(knowledge.arena) {}

  // Appends `fact` and its premises to `lemmas`, unless they are there, and returns its number.
  // `mark_of(fact)` is a reference to one more than a fact's number, or to 0 while it has none.
  template <class MarkOf>
  std::uint32_t write(const Fact<Words>& fact, std::vector<Lemma>& lemmas, std::uint32_t& count,
                      MarkOf& mark_of) const {
    if (const std::uint32_t mark = mark_of(fact); mark != 0) return mark - 1;
    Lemma lemma = lemma_of(fact);
    for (const Ref& premise : premises_of(fact))
      lemma.premises.push_back(write(*premise, lemmas, count, mark_of));
    lemmas.push_back(std::move(lemma));
    mark_of(fact) = ++count;
    return count - 1;
  }

  // The fact for a lemma whose premises are in `earlier`.
  Ref read(const Lemma& lemma, std::span<const Ref> earlier) const {
    const Board& board = arena_.board();
    check_shape(board, lemma, earlier.size());
    const Pattern& pattern = lemma.pattern;
    auto fact = knowledge_.maker.draft(lemma.step, BitGoal::of(board, lemma.goal), lemma.winner,
                                       {bits(pattern.not_losers), bits(pattern.not_winners),
                                        bits(pattern.occupied), bits(pattern.present), bits(pattern.absent)});
    fact->mirror = lemma.mirror;
    fact->hole = static_cast<std::int16_t>(lemma.hole ? board.index(*lemma.hole) : kPass);
    for (const std::optional<Crossing>& crossing : lemma.cases) {
      fact->cases.push_back(
          crossing ? std::pair(arena_.slot_of(crossing->first), arena_.slot_of(crossing->second)) : kNoChain);
    }
    // The true work is not passed on, so the size of the proof stands in for it.
    std::vector<Ref> premises;
    std::uint64_t work = 1;
    for (const std::uint32_t number : lemma.premises) work += premises.emplace_back(earlier[number])->work;
    fact->work = static_cast<std::uint32_t>(std::min<std::uint64_t>(work, UINT32_MAX));
    return knowledge_.maker.finish(std::move(fact), premises);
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

  Knowledge<Words>& knowledge_;
  const Arena<Words>& arena_;
};

}  // namespace twixt::search
