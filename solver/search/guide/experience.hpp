// What the search learns about moves as it goes. The same fight comes up again and again with a peg moved, so
// that no pattern fits; the move that won it before is still the one to try.
#pragma once

#include <atomic>
#include <bit>
#include <cmath>
#include <span>
#include <vector>

#include "solver/search/guide/tuning.hpp"
#include "solver/search/logic/bit_goal.hpp"
#include "solver/search/logic/node.hpp"
#include "solver/search/store/plan.hpp"

namespace twixt::search {

// The last two moves before a question.
struct Trail {
  int last = kPass;
  int before = kPass;
};

// A move has a weight for each of some circumstances, and their sum is added to the model's logit. Weights
// only order moves, so a short hash may name them, and threads may lose each other's updates.
template <int Words>
class Experience {
 public:
  struct Occasion {
    const Node<Words>& node;
    const BitGoal& goal;
    Trail trail;
  };

  Experience(const Board& board, std::size_t memory_mib)
      : close_(discs(board, kKnightsMove)),
        near_(discs(board, kTwoByThree)),
        slots_(slot_count(board, memory_mib)) {}

  [[nodiscard]] float bonus(const Occasion& occasion, int hole) const {
    float sum = 0;
    for (const std::uint64_t name : circumstances(occasion, hole)) sum += weight(name);
    return sum;
  }

  // One step towards expecting `best` among the holes that were ranked. The less it was expected, the longer.
  void learn(const Occasion& occasion, std::span<const RankedHole> ranked, int best, float rate) {
    constexpr float kLeastSurprise = 0.02F;
    if (std::ranges::count(ranked, best, &RankedHole::hole) == 0) return;
    const auto belief = [&](RankedHole move) {
      return std::exp(static_cast<float>(ranked.front().rarity - move.rarity) * kRarityUnit);
    };
    float total = 0;
    for (const RankedHole move : ranked) total += belief(move);
    for (const RankedHole move : ranked) {
      const float surprise = static_cast<float>(move.hole == best) - belief(move) / total;
      if (std::abs(surprise) < kLeastSurprise) continue;
      const Names names = circumstances(occasion, move.hole);
      for (std::size_t i = 0; i < names.size(); ++i)
        add(names[i], rate * tuning::kLearningRates[i] * surprise);
    }
  }

 private:
  // Squares of distances.
  static constexpr int kKnightsMove = 5;
  static constexpr int kTwoByThree = 13;

  static std::vector<Bitboard<Words>> discs(const Board& board, int square) {
    return surroundings<Words>(board, static_cast<int>(std::sqrt(square)), square);
  }

  using Holes = Bitboard<Words>;
  using Names = std::array<std::uint64_t, tuning::kLearningRates.size()>;

  // Without the tag, a long search would fill every weight with the noise of others.
  struct alignas(4) Slot {
    std::uint16_t tag = 0;
    std::int16_t weight = 0;
  };
  static constexpr float kWeightScale = 2048;

  static std::size_t slot_count(const Board& board, std::size_t memory_mib) {
    constexpr std::size_t kMost = std::size_t{1} << 20;
    constexpr std::size_t kForEachMib = 2048;
    const auto area = static_cast<std::size_t>(board.area());
    return std::bit_floor(std::min(
        {kMost, area * area * area / 4, kForEachMib * std::clamp<std::size_t>(memory_mib, 1, kMost)}));
  }

  static std::uint64_t mixed(std::uint64_t name, std::uint64_t more) {
    name = (name + more + 1) * 0x9E3779B97F4A7C15;
    return name ^ name >> 29;
  }

  static std::uint64_t with_pegs(std::uint64_t name, const Node<Words>& node, const Holes& holes) {
    for (const Colour colour : {Colour::White, Colour::Black}) {
      for (const int peg : node.pegs(colour) & holes) name = mixed(name, 2 * peg + index_of(colour));
    }
    return name;
  }

  // In the order of the rates.
  [[nodiscard]] Names circumstances(const Occasion& occasion, int hole) const {
    const auto& [node, goal, trail] = occasion;
    const std::uint64_t move = mixed(0, 2 * hole + index_of(node.to_move));
    const std::uint64_t aim = mixed(mixed(move, 2 * goal.from + index_of(goal.attacker)), goal.to);
    const std::uint64_t reply = mixed(~move, trail.last);
    return {aim,
            reply,
            mixed(reply, trail.before),
            mixed(aim, trail.last),
            with_pegs(mixed(~aim, 0), node, near_[hole]),
            mixed(move * 3, trail.before),
            with_pegs(mixed(move * 5, 0), node, close_[hole])};
  }

  static std::uint16_t tag_of(std::uint64_t name) { return static_cast<std::uint16_t>(name >> 48); }

  [[nodiscard]] float weight(std::uint64_t name) const {
    const Slot slot = slots_[name & (slots_.size() - 1)].load(std::memory_order_relaxed);
    return static_cast<float>(slot.tag == tag_of(name) ? slot.weight : 0) / kWeightScale;
  }

  void add(std::uint64_t name, float change) {
    const float scaled = std::clamp<float>((weight(name) + change) * kWeightScale, INT16_MIN, INT16_MAX);
    slots_[name & (slots_.size() - 1)].store({tag_of(name), static_cast<std::int16_t>(scaled)},
                                             std::memory_order_relaxed);
  }

  std::vector<Holes> close_;  // within a link's length
  std::vector<Holes> near_;
  std::vector<std::atomic<Slot>> slots_;
};

}  // namespace twixt::search
