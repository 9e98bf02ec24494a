// Which of a position's moves need a search of their own.
#pragma once

#include "solver/game/symmetry.hpp"

namespace twixt {

// The mirrors that leave the position as it is, starting with `None`.
std::vector<Mirror> symmetries_of(const Position& position);

// One legal hole from each set that `symmetries` map to each other, from the centre outwards.
std::vector<Hole> distinct_holes(const Position& position, std::span<const Mirror> symmetries);

// The one move at `hole` that perfect play must consider, unless there are several.
std::optional<Move> only_link_choice(const Position& position, Hole hole);

}  // namespace twixt
