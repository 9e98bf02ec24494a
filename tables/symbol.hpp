// A value and a distance in one small number.
#pragma once

#include "solver/analysis/hooks.hpp"

namespace twixt::tables {

// 0: not held. 1: a draw. 2 + 2 * distance + winner: a win. Without distances, the distance is 0.
using Symbol = std::uint32_t;

inline constexpr Symbol kNotHeld = 0;
inline constexpr Symbol kDrawn = 1;

constexpr Symbol won_by(std::size_t winner, int distance) {
  return static_cast<Symbol>(2 + 2 * distance + winner);
}

constexpr Value value_of(Symbol symbol) {
  if (symbol <= kDrawn) return symbol == kDrawn ? Value::Draw : Value::Unknown;
  return symbol % 2 == 0 ? Value::White : Value::Black;
}

constexpr StoredAnswer answer_of(Symbol symbol, bool distances) {
  StoredAnswer answer{value_of(symbol)};
  if (distances && symbol > kDrawn) answer.distance = static_cast<int>(symbol / 2 - 1);
  return answer;
}

// The symbol of a position whose best move leads to `child`.
constexpr Symbol one_ply_before(Symbol child, bool distances) {
  return distances && child > kDrawn ? child + 2 : child;
}

// Higher is better for `mover`: a quick win, a slow win, a draw, a slow loss, a quick loss.
constexpr int merit(Symbol symbol, std::size_t mover) {
  constexpr int kFar = 1 << 20;
  if (symbol <= kDrawn) return 0;
  const int urgency = kFar - static_cast<int>(symbol);
  return symbol % 2 == mover ? urgency : -urgency;
}

}  // namespace twixt::tables
