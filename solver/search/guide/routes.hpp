// How far each hole is from a side's two anchors, and how many of its short chains run through it.
#pragma once

#include <algorithm>

#include "solver/search/logic/bit_goal.hpp"
#include "solver/search/logic/node.hpp"

namespace twixt::search {

template <int Words>
class Routes {
 public:
  using Holes = Bitboard<Words>;
  using Links = LinkSet<Words>;
  template <class Value>
  using PerHole = std::array<Value, Holes::kBits>;

  static constexpr int kUnreachable = 100;
  static constexpr int kSteps = kKnightSteps.size();

  struct Side {
    PerHole<std::uint8_t> pegs_needed;  // to reach a hole from the anchor, not counting the hole
    PerHole<std::uint16_t> wave;        // the order in which holes were reached
    PerHole<float> weight;              // of the routes that end in a hole; each new peg makes one lighter
  };

  // Finds only which links are possible. Steps are numbered as the mover sees them, from top to bottom.
  void find_links(const Arena<Words>& arena, const Node<Words>& node, Colour colour) {
    constexpr std::array<int, kSteps> kTransposed{6, 3, 4, 1, 2, 7, 0, 5};
    pegs_ = node.pegs(colour);
    open_ = node.possible(arena, colour);
    area_ = arena.board().area();
    needed_ = kUnreachable;
    std::array<Holes, kSteps> starts;
    std::array<Holes, kSteps> ready;
    for (int d = 0; d < kDirections; ++d) {
      const int down = node.to_move == Colour::White ? d : kTransposed[d];
      const int up = node.to_move == Colour::White ? d + kDirections : kTransposed[d + kDirections];
      offsets_[down] = arena.shift(d);
      offsets_[up] = -arena.shift(d);
      starts[down] = open_.uppers[d];
      starts[up] = open_.uppers[d] << arena.shift(d);
      ready[down] = starts[down] & pegs_ >> arena.shift(d);
      ready[up] = starts[up] & pegs_ << arena.shift(d);
    }
    to_bytes(starts, steps_);
    to_bytes(ready, ready_);
  }

  void find(const Arena<Words>& arena, const Node<Words>& node, const BitGoal& goal) {
    find_links(arena, node, goal.attacker);
    const Holes from = anchor_holes(arena, goal.from) - node.pegs(goal.defender());
    const Holes to = anchor_holes(arena, goal.to) - node.pegs(goal.defender());
    reached_ = spread_from(arena, from, sides_[0]) & spread_from(arena, to, sides_[1]);
    // Both ends count, so that a mirror image has the same flows.
    float total = 0;
    float total_back = 0;
    for (const int hole : to& reached_) {
      needed_ = std::min(needed_, length_through(hole));
      total += sides_[0].weight[hole];
    }
    for (const int hole : from& reached_) total_back += sides_[1].weight[hole];
    scale_ = total > 0 ? 2 / (total + total_back) : 0;
  }

  [[nodiscard]] bool has_chain() const { return needed_ != kUnreachable; }
  [[nodiscard]] int needed() const { return needed_; }
  [[nodiscard]] const Holes& reached() const { return reached_; }
  [[nodiscard]] const Links& open() const { return open_; }
  [[nodiscard]] const Side& side(std::size_t anchor) const { return sides_[anchor]; }
  [[nodiscard]] std::uint8_t steps(int hole) const { return steps_[hole]; }
  [[nodiscard]] std::uint8_t ready(int hole) const { return ready_[hole]; }

  // The rest is for holes in `reached()`, once there is a chain.
  [[nodiscard]] int slack(int hole) const { return length_through(hole) - needed_; }
  [[nodiscard]] float flow(int hole) const {
    return sides_[0].weight[hole] * scale_ * sides_[1].weight[hole] * (pegs_.test(hole) ? 1 : 1 / kPegWeight);
  }
  [[nodiscard]] float flow(int a, int b) const {
    return std::max(sides_[0].weight[a] * scale_ * sides_[1].weight[b],
                    sides_[0].weight[b] * scale_ * sides_[1].weight[a]);
  }

 private:
  static constexpr float kPegWeight = 0.25F;

  // Moves bit i of the low byte to the lowest bit of byte i.
  static std::uint64_t spread(std::uint64_t bits) {
    const std::uint64_t one_each = (bits & 0xFF) * 0x0101010101010101 & 0x8040201008040201;
    return (one_each + 0x7F7F7F7F7F7F7F7F) >> 7 & 0x0101010101010101;
  }

  // Bit i of each hole's byte says whether the hole is in set i.
  void to_bytes(const std::array<Holes, kSteps>& sets, PerHole<std::uint8_t>& result) const {
    for (int first = 0; first < area_; first += 8) {
      std::uint64_t bytes = 0;
      for (int i = 0; i < kSteps; ++i) bytes |= spread(sets[i].words[first >> 6] >> (first & 63)) << i;
      for (int i = 0; i < 8; ++i) result[first + i] = static_cast<std::uint8_t>(bytes >> (8 * i));
    }
  }

  [[nodiscard]] int length_through(int hole) const {
    return sides_[0].pegs_needed[hole] + sides_[1].pegs_needed[hole] + (pegs_.test(hole) ? 0 : 1);
  }

  // Takes holes in order of the pegs needed, so that weight flows one way and never round a loop.
  Holes spread_from(const Arena<Words>& arena, const Holes& start, Side& side) const {
    std::fill_n(side.weight.begin(), area_, 0.0F);
    Holes reached;
    int waves = 0;
    const auto take = [&](const Holes& wave, int pegs_needed, float factor) {
      PerHole<float> sums;
      std::size_t count = 0;
      for (const int hole : wave) {
        float sum = start.test(hole) ? 1 : 0;
        // A missing step reads hole 0, which is on no board; that is quicker than a branch.
        for (int i = 0; i < kSteps; ++i) sum += side.weight[(hole + offsets_[i]) & -(steps_[hole] >> i & 1)];
        sums[count++] = sum * factor;
        side.pegs_needed[hole] = static_cast<std::uint8_t>(std::min(pegs_needed, kUnreachable));
        side.wave[hole] = static_cast<std::uint16_t>(waves);
      }
      count = 0;
      for (const int hole : wave) side.weight[hole] = sums[count++];
      reached |= wave;
      ++waves;
    };
    Holes front = start;
    for (int pegs_needed = 0; front.any(); ++pegs_needed) {
      while (front.meets(pegs_)) {
        const Holes wave = front & pegs_;
        take(wave, pegs_needed, 1);
        front = (front | arena.step(wave, open_)) - reached;
      }
      take(front, pegs_needed, kPegWeight);
      front = arena.step(front, open_) - reached;
    }
    return reached;
  }

  Holes pegs_;
  Holes reached_;
  Links open_;
  int area_ = 0;
  int needed_ = kUnreachable;
  float scale_ = 0;
  std::array<int, kSteps> offsets_{};
  PerHole<std::uint8_t> steps_{};
  PerHole<std::uint8_t> ready_{};
  std::array<Side, 2> sides_{};
};

}  // namespace twixt::search
