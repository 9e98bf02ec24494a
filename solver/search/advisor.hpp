// Turns the model's guesses into a plan for one node.
#pragma once

#include <cmath>

#include "solver/search/options.hpp"
#include "solver/search/survey.hpp"

namespace twixt::search {

template <int Words>
class Advisor {
 public:
  using Holes = Bitboard<Words>;

  Advisor(const Arena<Words>& arena, const ProverOptions& options)
      : arena_(arena), options_(options), survey_(arena) {}

  const model::Guess& guess(const Node<Words>& node, const BitGoal& goal) {
    graph_ = &survey_.describe(node, goal);
    model::guess_by_flow(*graph_, guess_);
    return guess_;
  }

  // After `guess`: the best `count` holes of `live`, best first.
  const std::vector<RankedHole>& rank(Holes live, std::size_t count) {
    constexpr float kMostRarity = 16;
    float best = -kEndless;
    for_each_move([&](int /*hole*/, float logit) { best = std::max(best, logit); });
    float total = 0;
    for_each_move([&](int /*hole*/, float logit) { total += logit > best - 6 ? std::exp(logit - best) : 0; });
    const float certainty = best + std::log(std::max(total, 1.0F));

    ranked_.clear();
    const auto add = [&](int hole, float rarity) {
      ranked_.push_back({static_cast<std::int16_t>(hole), static_cast<std::uint16_t>(rarity / kRarityUnit)});
    };
    for_each_move([&](int hole, float logit) {
      if (live.test(hole)) add(hole, std::clamp(certainty - logit, 0.0F, kMostRarity));
      live.reset(hole);
    });
    for (const int hole : live) add(hole, kMostRarity + 1);
    const auto last = ranked_.begin() + static_cast<std::ptrdiff_t>(std::min(count, ranked_.size()));
    std::partial_sort(ranked_.begin(), last, ranked_.end(), [](RankedHole a, RankedHole b) {
      return std::pair(a.rarity, a.hole) < std::pair(b.rarity, b.hole);
    });
    ranked_.erase(last, ranked_.end());
    return ranked_;
  }

  // Makes the plan, or ranks afresh the holes of one whose best have been refuted.
  void advise(const Node<Words>& node, const BitGoal& goal, const Holes& live, Plan& plan) {
    guess(node, goal);
    const std::vector<RankedHole>& holes = rank(live, Plan::kHoles);
    std::ranges::copy(holes, plan.holes.begin());
    plan.hole_count = static_cast<std::uint8_t>(holes.size());
    if (plan.is_made) return;
    plan.is_made = true;
    const float work = std::exp(TUNE(wexp, 1.0) * std::clamp(guess_.log_work, 0.0F, 20.0F));
    const float odds = std::exp(std::clamp(guess_.win_logit, -12.0F, 12.0F));
    plan.at_first = {work * std::pow(1 + 1 / odds, TUNE(gamma, 1.0)),
                     work * std::pow(1 + odds, TUNE(gamma, 1.0))};
    if (options_.techniques.composition && options_.techniques.patterns)
      plan.splits = survey_.splits(node, goal);
  }

 private:
  template <class Visit>
  void for_each_move(Visit visit) const {
    for (std::size_t i = 0; i < graph_->cells.size(); ++i) {
      const model::Cell& cell = graph_->cells[i];
      if (graph_->mover_may_play(cell))
        visit(arena_.board().index({cell.column, cell.row}), guess_.logits[i]);
    }
  }

  const Arena<Words>& arena_;
  const ProverOptions& options_;
  Survey<Words> survey_;
  const model::Graph* graph_ = nullptr;
  model::Guess guess_;
  std::vector<RankedHole> ranked_;
};

}  // namespace twixt::search
