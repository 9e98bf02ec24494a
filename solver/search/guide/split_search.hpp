// Tries to prove the waiting side's connection as two, which meet at a peg. The parts are searched apart, so
// their costs add where the whole's would multiply, and their patterns are local enough to be used again and
// again. A failure proves nothing: the node is then searched move by move.
#pragma once

#include "solver/search/guide/searcher.hpp"

namespace twixt::search {

template <int Words>
class SplitSearch {
 public:
  using Ref = LemmaRef<Words>;

  // `split` is kept up to date.
  SplitSearch(Searcher<Words>& searcher, const Node<Words>& node, const BitGoal& goal, Split& split,
              const Arrival<Words>& arrival)
      : searcher_(searcher),
        knowledge_(searcher.knowledge()),
        node_(node),
        split_(split),
        arrival_{arrival.trail, nullptr, arrival.splits + 1},
        whole_(*goal.connection_of(opponent(node.to_move))),
        parts_{Part{BitGoal::between(whole_.attacker, whole_.from, split.peg)},
               Part{BitGoal::between(whole_.attacker, split.peg, whole_.to)}} {}

  // Works until the chance is below `least_chance` or the nodes are spent. Returns two lemmas that can be
  // joined.
  std::optional<std::array<Ref, 2>> run(float least_chance, float most_nodes) {
    least_chance_ = least_chance;
    most_nodes_ = most_nodes;
    if (!prove_both()) return std::nullopt;
    if (!knowledge_.maker.can_join(*parts_[0].lemma, *parts_[1].lemma) && !separate()) return std::nullopt;
    return std::array{parts_[0].lemma, parts_[1].lemma};
  }

  [[nodiscard]] const BitGoal& whole() const { return whole_; }

 private:
  struct Part {
    BitGoal goal;
    Ref lemma{};
    float chance = 1;  // 0 once it is lost
    float nodes = 0;
  };

  [[nodiscard]] float nodes_left() const {
    return most_nodes_ - static_cast<float>(searcher_.nodes() - first_node_);
  }

  void prove(Part& part, const Node<Words>& node, float least_chance, float nodes) {
    const float doubt = std::log(std::max(1 / least_chance - 1, 1e-6F));
    Result<Words> result = searcher_.visit(
        node, part.goal, {-kEndless, doubt, std::min(nodes, 2 + tuning::kLeastGrowth * split_.spent), nodes},
        arrival_);
    part.chance = result.lemma ? static_cast<float>(result.lemma->winner == whole_.attacker)
                               : chance_of(-result.estimate.logit);
    part.nodes = result.lemma ? 0 : result.estimate.loss;
    part.lemma = part.chance > 0 ? std::move(result.lemma) : nullptr;
  }

  bool prove_both() {
    const auto is_hopeful = [&] {
      // Only the model can tell whether the parts can be kept apart.
      split_.chance = split_.first_chance * parts_[0].chance * parts_[1].chance;
      split_.nodes = parts_[0].nodes + parts_[1].nodes;
      return split_.chance > least_chance_;
    };
    for (Part& part : parts_) {
      prove(part, node_, 0.5F, 0);
      if (part.chance == 0) break;
    }
    while (is_hopeful() && !(parts_[0].lemma && parts_[1].lemma) && nodes_left() > 0 &&
           !searcher_.must_return()) {
      // The part more likely to fail goes first, as its failure spares the other.
      Part& part =
          parts_[parts_[0].lemma || (!parts_[1].lemma && parts_[1].chance < parts_[0].chance) ? 1 : 0];
      prove(part, node_, part.chance * least_chance_ / split_.chance, nodes_left());
    }
    return parts_[0].lemma && parts_[1].lemma;
  }

  // The zones overlap: proves one part again, in a position where the defender has the other's zone.
  bool separate() {
    split_.chance = 0;
    const std::array zones{parts_[0].lemma->pattern.zone(), parts_[1].lemma->pattern.zone()};
    const bool first_is_smaller = zones[0].count() < zones[1].count();
    for (const std::size_t kept : {first_is_smaller ? 0 : 1, first_is_smaller ? 1 : 0}) {
      if (!parts_[kept].lemma->self_contained || !zones[0].meets(zones[1])) continue;
      Part other{parts_[1 - kept].goal};
      prove(other, node_.ceded(knowledge_.arena, whole_.defender(), zones[kept]), least_chance_,
            std::max(0.0F, nodes_left()));
      if (!other.lemma) {
        if (other.chance > split_.chance)
          std::tie(split_.chance, split_.nodes) = std::pair(other.chance, other.nodes);
      } else if (other.lemma->fits(knowledge_.arena, node_) &&
                 knowledge_.maker.can_join(*parts_[kept].lemma, *other.lemma)) {
        parts_[1 - kept] = other;
        return true;
      }
    }
    return false;
  }

  Searcher<Words>& searcher_;
  Knowledge<Words>& knowledge_;
  const Node<Words>& node_;
  Split& split_;
  Arrival<Words> arrival_;
  BitGoal whole_;
  std::array<Part, 2> parts_;
  std::uint64_t first_node_ = searcher_.nodes();
  float least_chance_ = 0;
  float most_nodes_ = 0;
};

}  // namespace twixt::search
