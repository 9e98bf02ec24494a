// One question that a search met, and what the search found out about it.
#pragma once

#include "solver/search/observer.hpp"

namespace twixt::train {

// A hole and a number about it. Hole 0 is on no board, and marks an unused place.
struct HoleLabel {
  std::int32_t hole = 0;
  float value = 0;
};

struct Sample {
  search::Situation situation;
  Board board;
  Rules rules = Rules::Pp;
  bool is_solved = false;
  std::int16_t winning_hole = 0;
  std::uint32_t work = 0;
  float chance = 0;                   // that the mover wins
  std::array<HoleLabel, 6> moves{};   // nodes spent on each
  std::array<HoleLabel, 2> splits{};  // the chance of each
};

}  // namespace twixt::train
