// What is known around an open question. It only helps to choose moves.
#pragma once

#include <optional>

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

// How a guide settles the question, under its own rule set.
struct Precedent {
  bool mover_wins = false;
  // The mover's winning move, or else the peg at which the other side's connection is split. May be kPass.
  int hole = 0;
};

// The rest is as in model::Cell::hints.
template <int Words>
struct Clues {
  std::array<std::array<Ways<Words>, 2>, 2> ways{};  // by colour and anchor
  std::optional<Precedent> precedent;
  Bitboard<Words> threats;
  Bitboard<Words> answers;
  Bitboard<Words> answer_zone;
  Bitboard<Words> last_peg;
};

}  // namespace twixt::search
