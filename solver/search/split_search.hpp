// Tries to prove the waiting side's connection as two, which meet at a peg. The parts are searched apart, so
// their costs add where the whole's would multiply, and their patterns are local enough to be used again and
// again. A failure proves nothing: the node is then searched move by move.
#pragma once

#include "solver/search/searcher.hpp"

namespace twixt::search {

template <int Words>
class SplitSearch {
 public:
  using Ref = FactRef<Words>;

  SplitSearch(Searcher<Words>& searcher, const Node<Words>& node, const BitGoal& goal, int peg, int splits)
      : searcher_(searcher),
        knowledge_(searcher.knowledge()),
        node_(node),
        splits_(splits),
        whole_(goal.attacker == node.to_move ? BitGoal::chain(goal.defender()) : goal),
        goals_{BitGoal::between(whole_.attacker, whole_.from, peg),
               BitGoal::between(whole_.attacker, peg, whole_.to)} {}

  // Works until `limit` is no longer enough. Returns the parts, or else leaves the new estimate in `effort`.
  std::optional<std::array<Ref, 2>> run(float limit, float& effort) {
    effort = prove_both(limit);
    if (!parts_[0] || !parts_[1] || effort >= kEndless) return std::nullopt;
    if (knowledge_.maker.can_join(*parts_[0], *parts_[1])) return parts_;
    return separate(limit, effort);
  }

  // After a run that settled nothing. Parts that both hold can be kept apart about half the time.
  [[nodiscard]] float chance() const { return (1 - doubt_[0]) * (1 - doubt_[1]) / 2; }
  [[nodiscard]] const BitGoal& whole() const { return whole_; }

 private:
  // The effort left for a part: none once it is won, endless once it is lost.
  float prove(std::size_t part, const Node<Words>& node, float limit, Ref& fact) {
    Result<Words> result = searcher_.visit(node, goals_[part], {kEndless, limit}, splits_);
    doubt_[part] = result.fact ? 0 : result.effort.chance;
    if (!result.fact) return result.effort.loss;
    if (result.fact->winner != whole_.attacker) return kEndless;
    fact = std::move(result.fact);
    return 0;
  }

  float prove_both(float limit) {
    std::array<float, 2> left{};
    for (const std::size_t part : {0, 1}) {
      left[part] = prove(part, node_, 0, parts_[part]);
      if (left[part] >= limit) return left[part];
    }
    while (!(parts_[0] && parts_[1]) && left[0] + left[1] < limit && !searcher_.must_return()) {
      // The part more likely to fail goes first, as its failure spares the other.
      const std::size_t part = parts_[0] || (!parts_[1] && doubt_[1] > doubt_[0]) ? 1 : 0;
      left[part] =
          prove(part, node_, std::max(limit - left[1 - part], left[part] * kLeastGrowth), parts_[part]);
    }
    return std::min(left[0] + left[1], kEndless);
  }

  // The zones overlap: proves one part again, in a position where the defender has the other's zone.
  std::optional<std::array<Ref, 2>> separate(float limit, float& effort) {
    effort = kEndless;
    const bool first_is_smaller = parts_[0]->pattern.zone().count() < parts_[1]->pattern.zone().count();
    for (const std::size_t kept : {first_is_smaller ? 0 : 1, first_is_smaller ? 1 : 0}) {
      if (!parts_[kept]->self_contained || !parts_[0]->pattern.zone().meets(parts_[1]->pattern.zone()))
        continue;
      Ref other;
      const float left = prove(1 - kept, without(parts_[kept]->pattern.zone()), limit, other);
      if (!other) {
        effort = std::min(effort, left);
      } else if (other->fits(knowledge_.arena, node_) && knowledge_.maker.can_join(*parts_[kept], *other)) {
        parts_[1 - kept] = other;
        return parts_;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] Node<Words> without(const Bitboard<Words>& zone) const {
    const Arena<Words>& arena = knowledge_.arena;
    const Colour defender = whole_.defender();
    Node<Words> node = node_;
    for (const int hole : zone - node_.occupied()) {
      const LinkSet<Words> links = node.links_from(arena, defender, hole) & arena.usable_slots(defender);
      node.put(arena, defender, hole, node.links(defender) | links);
    }
    return node;
  }

  Searcher<Words>& searcher_;
  Knowledge<Words>& knowledge_;
  const Node<Words>& node_;
  int splits_;
  BitGoal whole_;
  std::array<BitGoal, 2> goals_;
  std::array<Ref, 2> parts_;
  std::array<float, 2> doubt_{};
};

}  // namespace twixt::search
