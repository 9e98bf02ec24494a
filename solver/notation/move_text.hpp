// One move as text: a hole, or link edits in end or centre notation. See docs/notation.md.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "solver/game/position.hpp"

namespace twixt {

// One token without spaces: "c5", or in end notation "c5-c4/e5+d3/c5".
std::string move_text(const Move& move);

// A legal move in centre notation, "-d4'c5"; nothing if it declines a link, which that notation cannot say.
std::optional<std::string> centre_text(const Position& position, const Move& move);

// Reads a legal move of the side to move. Throws InputError, with the text as its token.
Move parse_move(const Position& position, std::string_view text);

// Whether the text has the form of a move, on whatever board.
bool is_move_text(std::string_view text);

}  // namespace twixt
