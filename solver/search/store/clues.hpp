// What is proved around an open question. It is only shown to the model.
#pragma once

#include "solver/game/bitboard.hpp"

namespace twixt::search {

// The stored connections from one side's groups to one anchor, as model::Way names them.
template <int Words>
struct Ways {
  Bitboard<Words> threatened_zones;
  Bitboard<Words> held_zones;  // for each group, the holes that all its connections need
  Bitboard<Words> threatened_moves;
  Bitboard<Words> threatened_pegs;
  Bitboard<Words> held_pegs;
};

// The rest is as in model::Cell::hints.
template <int Words>
struct Clues {
  std::array<std::array<Ways<Words>, 2>, 2> ways{};  // by colour and anchor
  Bitboard<Words> threats;
  Bitboard<Words> answers;
  Bitboard<Words> answer_zone;
  Bitboard<Words> last_peg;
};

}  // namespace twixt::search
