// What the trainer hears of a search.
#pragma once

#include "solver/search/keys.hpp"

namespace twixt::search {

inline constexpr int kObservedWords = 3;  // larger boards must not be observed

// A question as the model was asked it.
struct Situation {
  BitPosition<kObservedWords> position;
  Bitboard<kObservedWords> live;
  BitGoal goal;
};

template <int Words>
Situation situation_of(const Node<Words>& node, const BitGoal& goal, const Bitboard<Words>& live) {
  const auto resized = [](const Bitboard<Words>& holes) {
    Bitboard<kObservedWords> result;
    std::copy_n(holes.words.begin(), std::min(Words, kObservedWords), result.words.begin());
    return result;
  };
  Situation situation{{.to_move = node.to_move}, resized(live), goal};
  for (const Colour colour : {Colour::White, Colour::Black}) {
    situation.position.pegs(colour) = resized(node.pegs(colour));
    for (int d = 0; d < kDirections; ++d)
      situation.position.links(colour).uppers[d] = resized(node.links(colour).uppers[d]);
  }
  return situation;
}

class Observer {
 public:
  virtual ~Observer() = default;

  virtual void meet(const OrientedKey& key, const Situation& situation) = 0;
  virtual void try_move(const OrientedKey& key, int hole, std::uint64_t nodes) = 0;
  virtual void win_by(const OrientedKey& key, int hole) = 0;
  // `chance` is 0 or 1 once the split is settled.
  virtual void try_split(const OrientedKey& key, int peg, float chance) = 0;
  // `chance` is the mover's, and `work` all the nodes spent on the question so far.
  virtual void leave(const OrientedKey& key, std::uint32_t work, bool is_solved, float chance) = 0;
};

}  // namespace twixt::search
