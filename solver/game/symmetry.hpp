// Mirror images, and the transposition that exchanges the colours.
#pragma once

#include <span>

#include "solver/game/position.hpp"

namespace twixt {

// Bit 0 mirrors left and right, bit 1 top and bottom. Each mirror is its own inverse.
enum class Mirror : std::uint8_t { None, LeftRight, TopBottom, Both };

constexpr Mirror operator^(Mirror a, Mirror b) {
  return static_cast<Mirror>(static_cast<unsigned>(a) ^ static_cast<unsigned>(b));
}

// The mirrors that keep values on this board, starting with `None`. Open edges have no other.
std::span<const Mirror> mirrors_of(const Board& board);

constexpr Hole mirrored(const Board& board, Mirror mirror, Hole hole) {
  const auto bits = static_cast<unsigned>(mirror);
  return {(bits & 1U) != 0 ? board.width - 1 - hole.column : hole.column,
          (bits & 2U) != 0 ? board.height - 1 - hole.row : hole.row};
}

constexpr Link mirrored(const Board& board, Mirror mirror, const Link& link) {
  return Link::between(mirrored(board, mirror, link.upper), mirrored(board, mirror, link.lower));
}

Move mirrored(const Board& board, Mirror mirror, const Move& move);
Position mirrored(const Position& position, Mirror mirror);

constexpr Hole transposed(Hole hole) { return {hole.row, hole.column}; }

// Columns become rows, and the colours and the turn are exchanged; so the winners are exchanged too.
Position transposed(const Position& position);

}  // namespace twixt
