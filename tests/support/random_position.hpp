// Seeded positions for property tests.
#pragma once

#include <array>
#include <random>

#include "solver/game/position.hpp"

namespace twixt::testing {

inline constexpr std::array kAllRules{Rules::Standard, Rules::Pp, Rules::NoRemoval};

// Half of these moves link where they can, so that links get in each other's way; under `standard` some take
// another link choice or drop a link. There must be a legal hole.
Move random_move(const Position& position, std::mt19937_64& random);

// Plays up to `pegs` random moves, stopping short of a win.
Position random_position(const Board& board, Rules rules, int pegs, std::mt19937_64& random);

// The same position with some links missing and either side to move, as only a set-up can have it.
Position loosened(const Position& position, std::mt19937_64& random);

}  // namespace twixt::testing
