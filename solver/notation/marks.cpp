#include "solver/notation/marks.hpp"

namespace twixt {

std::map<Hole, int> move_numbers(const Game& game) {
  std::map<Hole, int> numbers;
  for (int ply = game.swap == Swap::None ? 1 : 2; ply <= game.plies(); ++ply) numbers[game.peg_of(ply)] = ply;
  return numbers;
}

}  // namespace twixt
