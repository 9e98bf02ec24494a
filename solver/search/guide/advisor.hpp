// Turns the model's guesses into a plan for one node.
#pragma once

#include <cmath>

#include "solver/model/network.hpp"
#include "solver/model/weights_file.hpp"
#include "solver/search/guide/experience.hpp"
#include "solver/search/guide/model_input.hpp"
#include "solver/search/guide/tuning.hpp"
#include "solver/search/options.hpp"

namespace twixt::search {

template <int Words>
class Advisor {
 public:
  using Holes = Bitboard<Words>;

  using Occasion = typename Experience<Words>::Occasion;

  // `experience` is null if that technique is off.
  Advisor(const Arena<Words>& arena, const ProverOptions& options, Experience<Words>* experience)
      : options_(options), experience_(experience), input_(arena) {
    if (options.techniques.model)
      network_.emplace(options.weights ? options.weights : model::built_in_weights());
  }

  const model::Guess& guess(const Node<Words>& node, const BitGoal& goal, const Holes& live,
                            const Clues<Words>& clues) {
    graph_ = &input_.describe(node, goal, live, clues);
    if (network_) {
      network_->guess(*graph_, {tuning::kSecondStageFrom, tuning::kThirdStageFrom}, guess_);
    } else {
      model::guess_by_flow(*graph_, guess_);
    }
    return guess_;
  }

  // What `guess` was last shown.
  [[nodiscard]] const model::Graph& graph() const { return *graph_; }

  // After `guess`: the best `count` holes of `live`, best first.
  const std::vector<RankedHole>& rank(Holes live, std::size_t count) {
    constexpr float kMostRarity = 16;
    const float best = best_logit();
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
  void advise(const Occasion& occasion, const Holes& live, const Clues<Words>& clues, Plan& plan) {
    constexpr int kHighest = static_cast<int>(20 / kRarityUnit);
    // The new holes are no likelier than those that they follow.
    const std::uint16_t floor = plan.hole_count == 0 ? 0 : plan.holes[plan.hole_count - 1].rarity;
    guess(occasion.node, occasion.goal, live, clues);
    if (experience_ != nullptr) add_experience(occasion);
    plan.hole_count = 0;
    for (const RankedHole ranked : rank(live, Plan::kHoles)) {
      plan.holes[plan.hole_count++] = {ranked.hole,
                                       static_cast<std::uint16_t>(std::min(ranked.rarity + floor, kHighest))};
    }
    if (clues.precedent && clues.precedent->mover_wins) put_first(clues.precedent->hole, plan);
    if (plan.is_made) return;
    plan.is_made = true;
    plan.at_first = {std::clamp(guess_.win_logit * tuning::kSharpness, -kSurest, kSurest),
                     nodes_of(guess_.log_win_work), nodes_of(guess_.log_loss_work)};
    if (clues.precedent) expect(*clues.precedent, plan.at_first.logit);
    if (!may_split()) return;
    if (!clues.precedent || clues.precedent->mover_wins) {
      choose_splits(occasion.node, occasion.goal, plan);
    } else if (clues.precedent->hole != kPass) {
      // The parts of any other split would have no precedents.
      plan.splits[0] = {static_cast<std::int16_t>(clues.precedent->hole), 1, 1, plan.at_first.loss};
    }
  }

  void learn(const Occasion& occasion, const Plan& plan, int best, float rate) {
    if (experience_ != nullptr)
      experience_->learn(occasion, {plan.holes.data(), plan.hole_count}, best, rate);
  }

 private:
  // A hole that was not among the best takes the last one's place.
  static void put_first(int hole, Plan& plan) {
    constexpr auto kHandicap = static_cast<std::uint16_t>(tuning::kRarityOffPrecedent / kRarityUnit);
    if (hole == kPass) return;
    const std::span holes(plan.holes.data(), plan.hole_count);
    const auto place = std::ranges::find(holes.first(holes.size() - 1), hole, &RankedHole::hole);
    std::rotate(holes.begin(), place, place + 1);
    for (RankedHole& other : holes) other.rarity += kHandicap;
    holes.front() = {static_cast<std::int16_t>(hole), 0};
  }

  static void expect(const Precedent& precedent, float& logit) {
    logit = precedent.mover_wins ? std::max(logit, tuning::kPrecedentLogit)
                                 : std::min(logit, -tuning::kPrecedentLogit);
  }

  [[nodiscard]] bool may_split() const {
    return options_.techniques.composition && options_.techniques.patterns;
  }

  [[nodiscard]] float best_logit() const {
    float best = -kEndless;
    for_each_move([&](int /*hole*/, float logit) { best = std::max(best, logit); });
    return best;
  }

  // Lessons come mostly from cheap questions, so a dear one heeds them less. Nor may they bury the model's
  // favourite: it would then never be tried, and the lesson never corrected.
  void add_experience(const Occasion& occasion) {
    const float trust =
        chance_of(tuning::kLessonsFadeAt - std::min(guess_.log_win_work, guess_.log_loss_work));
    const float best = best_logit();
    model_logits_ = guess_.logits;
    for (std::size_t i = 0; i < graph_->cells.size(); ++i) {
      if (guess_.logits[i] > best - tuning::kLearningReach &&
          graph_->cells[i].content == model::Content::Live)
        guess_.logits[i] += trust * experience_->bonus(occasion, graph_->cells[i].hole);
    }
    const float least_change = best_logit() - best - tuning::kMostDemotion;
    for (std::size_t i = 0; i < graph_->cells.size(); ++i) {
      if (graph_->cells[i].content == model::Content::Live)
        guess_.logits[i] = std::max(guess_.logits[i], model_logits_[i] + least_change);
    }
  }

  static float nodes_of(float log_work) {
    return std::exp(tuning::kWorkPower * std::clamp(log_work, 0.0F, 20.0F));
  }

  void choose_splits(const Node<Words>& node, const BitGoal& goal, Plan& plan) const {
    input_.for_each_gate(node, goal, [&](int peg, std::size_t cell) {
      const float chance = chance_of(std::clamp(guess_.logits[cell], -kSurest, kSurest));
      Split split{static_cast<std::int16_t>(peg), chance, chance, plan.at_first.loss};
      for (Split& kept : plan.splits) {
        if (split.chance > kept.chance) std::swap(split, kept);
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
  Experience<Words>* experience_;
  ModelInput<Words> input_;
  std::optional<model::Network> network_;
  const model::Graph* graph_ = nullptr;
  model::Guess guess_;
  std::vector<float> model_logits_;
  std::vector<RankedHole> ranked_;
};

}  // namespace twixt::search
