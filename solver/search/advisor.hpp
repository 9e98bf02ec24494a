// Turns the model's guesses into a plan for one node.
#pragma once

#include <cmath>

#include "solver/model/network.hpp"
#include "solver/model/weights_file.hpp"
#include "solver/search/options.hpp"
#include "solver/search/survey.hpp"

namespace twixt::search {

template <int Words>
class Advisor {
 public:
  using Holes = Bitboard<Words>;

  Advisor(const Arena<Words>& arena, const ProverOptions& options) : options_(options), survey_(arena) {
    if (options.techniques.model && options.weights)
      network_.emplace(options.weights ? options.weights : model::built_in_weights());
  }

  const model::Guess& guess(const Node<Words>& node, const BitGoal& goal, const Holes& live) {
    graph_ = &survey_.describe(node, goal, live);
    if (network_) {
      network_->guess(*graph_, guess_);
    } else {
      model::guess_by_flow(*graph_, guess_);
    }
    return guess_;
  }

  // After `guess`: the best `count` holes of `live`, best first.
  const std::vector<RankedHole>& rank(Holes live, std::size_t count) {
    constexpr float kMostRarity = 16;
    float best = -kEndless;
    for_each_move([&](int /*hole*/, float logit) { best = std::max(best, logit); });
    float total = 0;
    for_each_move([&](int /*hole*/, float logit) { total += logit > best - 4 ? std::exp(logit - best) : 0; });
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
      return (a.rarity << 10 | a.hole) < (b.rarity << 10 | b.hole);
    });
    ranked_.erase(last, ranked_.end());
    return ranked_;
  }

  // Makes the plan, or ranks afresh the holes of one whose best have been refuted.
  void advise(const Node<Words>& node, const BitGoal& goal, const Holes& live, Plan& plan) {
    const std::uint16_t floor = plan.hole_count == 0 ? 0 : plan.holes[plan.hole_count - 1].rarity;
    guess(node, goal, live);
    plan.hole_count = 0;
    for (const RankedHole ranked : rank(live, Plan::kHoles)) {
      plan.holes[plan.hole_count++] = {ranked.hole,
                                       static_cast<std::uint16_t>(std::min(ranked.rarity + floor, 5000))};
    }
    if (plan.is_made) return;
    plan.is_made = true;
    const float logit = guess_.win_logit;
    plan.at_first = {effort_of(guess_.log_win_work, logit), effort_of(guess_.log_loss_work, -logit),
                     1 / (1 + std::exp(-logit))};
    if (options_.techniques.composition && options_.techniques.patterns) choose_splits(node, goal, plan);
  }

 private:
  // The nodes that a proof would take, over the chance that there is one.
  static float effort_of(float log_work, float logit) {
    return std::exp(TUNE(wexp, 1.0) * std::clamp(log_work, 0.0F, 20.0F)) *
           std::pow(1 + std::exp(std::min(-logit * TUNE(lscale, 1.0), 12.0F)), TUNE(gamma, 1.0));
  }

  void choose_splits(const Node<Words>& node, const BitGoal& goal, Plan& plan) const {
    survey_.for_each_gate(node, goal, [&](int peg, std::size_t cell) {
      Split split{static_cast<std::int16_t>(peg), effort_of(guess_.log_loss_work, guess_.logits[cell])};
      for (Split& kept : plan.splits) {
        if (split.effort < kept.effort) std::swap(split, kept);
      }
    });
  }

  template <class Visit>
  void for_each_move(Visit visit) const {
    for (std::size_t i = 0; i < graph_->cells.size(); ++i) {
      if (graph_->cells[i].content == model::Content::Live) visit(graph_->cells[i].hole, guess_.logits[i]);
    }
  }

  const ProverOptions& options_;
  Survey<Words> survey_;
  std::optional<model::Network> network_;
  const model::Graph* graph_ = nullptr;
  model::Guess guess_;
  std::vector<RankedHole> ranked_;
};

}  // namespace twixt::search
