// Values of a small board's positions, by plain search with an exact memo. For millions of positions this is
// far quicker than asking the prover about each.
#pragma once

#include <algorithm>
#include <functional>
#include <utility>

#include "solver/game/maximal_links.hpp"
#include "tools/claims/small_board.hpp"

namespace twixt::claims {

// Open addressing, at most three quarters full.
class AnswerMemo {
 public:
  [[nodiscard]] std::optional<bool> find(const PackedPosition& key) const { return values_[place_of(key)]; }
  [[nodiscard]] std::size_t bytes() const {
    return keys_.size() * (sizeof(PackedPosition) + sizeof(values_[0]));
  }

  void insert(const PackedPosition& key, bool value) {
    if (4 * ++count_ > 3 * keys_.size()) grow();
    put(key, value);
  }

 private:
  using Answers = std::vector<std::optional<bool>>;

  [[nodiscard]] std::size_t place_of(const PackedPosition& key) const {
    constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15;
    std::size_t place =
        (std::rotl(key.pegs * kOdd, 31) ^ key.links) * kOdd >> (64 - std::countr_zero(keys_.size()));
    while (values_[place].has_value() && keys_[place] != key) place = (place + 1) & (keys_.size() - 1);
    return place;
  }

  void put(const PackedPosition& key, bool value) {
    const std::size_t place = place_of(key);
    keys_[place] = key;
    values_[place] = value;
  }

  void grow() {
    const auto keys = std::exchange(keys_, std::vector<PackedPosition>(2 * keys_.size()));
    const auto values = std::exchange(values_, Answers(keys_.size()));
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (values[i].has_value()) put(keys[i], *values[i]);
    }
  }

  std::vector<PackedPosition> keys_ = std::vector<PackedPosition>(16);
  Answers values_ = Answers(keys_.size());
  std::size_t count_ = 0;
};

class SmallValues {
 public:
  // `on_node` may throw to end the search.
  SmallValues(const SmallBoard& board, Rules rules, std::function<void()> on_node)
      : board_(board), rules_(rules), on_node_(std::move(on_node)) {}

  Value of(const SmallPosition& position) {
    for (const Colour colour : {position.to_move, opponent(position.to_move)}) {
      if (forces_chain(position, colour)) return win_for(colour);
    }
    return Value::Draw;
  }

  // Frees the memo of the positions with so many pegs.
  void forget(int pegs) { memos_[pegs] = {}; }

  [[nodiscard]] std::size_t bytes() const {
    std::size_t sum = 0;
    for (const auto& [white, black] : memos_) sum += white.bytes() + black.bytes();
    return sum;
  }

 private:
  // A chain of the defender's needs no test of its own, as it leaves the attacker no possible one.
  bool forces_chain(SmallPosition position, Colour attacker) {
    const Geometry<1>& geometry = board_.geometry();
    if (position.has_chain(geometry, attacker)) return true;
    if (position.free_holes(geometry, attacker).none() ||
        !position.has_possible_chain(geometry, rules_, attacker))
      return false;
    if (position.free_holes(geometry, position.to_move).none()) position.pass();

    const PackedPosition key = std::ranges::min(board_.images(position));
    AnswerMemo& memo = memos_[std::popcount(key.pegs)][index_of(attacker)];
    if (const std::optional<bool> known = memo.find(key)) return *known;
    on_node_();
    const bool attacks = position.to_move == attacker;
    const auto suits_mover = [&](const SmallPosition& next) {
      return forces_chain(next, attacker) == attacks;
    };
    bool mover_succeeds = false;
    for (const int hole : position.free_holes(geometry, position.to_move)) {
      mover_succeeds = mover_succeeds || any_link_choice(geometry, rules_, position, hole, suits_mover);
    }
    memo.insert(key, mover_succeeds == attacks);
    return mover_succeeds == attacks;
  }

  const SmallBoard& board_;
  Rules rules_;
  std::function<void()> on_node_;
  std::array<std::array<AnswerMemo, 2>, SmallBoard::kMostHoles + 1> memos_;  // by pegs and attacker
};

}  // namespace twixt::claims
