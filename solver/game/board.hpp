// The geometry of an empty board: which holes exist, who may use them, and which links cross.
#pragma once

#include <array>
#include <vector>

#include "solver/game/types.hpp"

namespace twixt {

inline constexpr int kMinSide = 4;
inline constexpr int kMaxSide = 48;       // for replaying and drawing
inline constexpr int kMaxSolveSide = 24;  // for everything that uses bitboards

enum class Border : std::uint8_t { Top, Bottom, Left, Right };

constexpr std::array<Border, 2> borders_of(Colour colour) {
  return colour == Colour::White ? std::array{Border::Top, Border::Bottom}
                                 : std::array{Border::Left, Border::Right};
}

// A link runs from its upper end in one of four directions; steps 4 to 7 are their opposites.
//
//     . 7 . 6 .
//     5 . . . 4
//     . . o . .
//     0 . . . 1
//     . 2 . 3 .
inline constexpr int kDirections = 4;
inline constexpr std::array<Hole, 8> kKnightSteps{
    {{-2, 1}, {2, 1}, {-1, 2}, {1, 2}, {2, -1}, {-2, -1}, {1, -2}, {-1, -2}}};

constexpr Hole operator+(Hole hole, Hole step) { return {hole.column + step.column, hole.row + step.row}; }

constexpr Link link_from(Hole upper, int direction) { return {upper, upper + kKnightSteps[direction]}; }

// 0 to 3, or -1 if the ends are not a knight's move apart.
constexpr int direction_of(const Link& link) {
  for (int direction = 0; direction < kDirections; ++direction) {
    if (link.upper + kKnightSteps[direction] == link.lower) return direction;
  }
  return -1;
}

// Whether the segments meet at a point inside both.
constexpr bool cross(const Link& a, const Link& b) {
  const auto side = [](const Link& line, Hole point) {
    return (line.lower.column - line.upper.column) * (point.row - line.upper.row) -
           (line.lower.row - line.upper.row) * (point.column - line.upper.column);
  };
  return side(a, b.upper) * side(a, b.lower) < 0 && side(b, a.upper) * side(b, a.lower) < 0;
}

// The links that would cross `link` on an endless board.
std::array<Link, 9> crossers(const Link& link);

struct Board {
  int width = 0;
  int height = 0;
  bool open_edges = false;  // the top-left quarter of a larger board

  // Throws RuleError if a side is out of range.
  void validate() const;
  // Throws RuleError if the board can only be replayed and drawn.
  void require_solvable() const;

  [[nodiscard]] constexpr int area() const { return width * height; }
  [[nodiscard]] constexpr int index(Hole hole) const { return hole.row * width + hole.column; }
  [[nodiscard]] constexpr Hole hole(int index) const { return {index % width, index / width}; }

  [[nodiscard]] constexpr bool may_use(Colour colour, Hole hole) const {
    if (hole.column < 0 || hole.column >= width || hole.row < 0 || hole.row >= height) return false;
    const int across = colour == Colour::White ? hole.column : hole.row;
    const int last = (colour == Colour::White ? width : height) - 1;
    return across > 0 && (open_edges || across < last);
  }

  [[nodiscard]] constexpr bool exists(Hole hole) const {
    return may_use(Colour::White, hole) || may_use(Colour::Black, hole);
  }

  [[nodiscard]] constexpr bool on_border(Border border, Hole hole) const {
    switch (border) {
      case Border::Top:
        return hole.row == 0;
      case Border::Bottom:
        return hole.row == height - 1;
      case Border::Left:
        return hole.column == 0;
      case Border::Right:
        return hole.column == width - 1;
    }
    return false;
  }

  // Every hole that exists, in reading order.
  [[nodiscard]] std::vector<Hole> holes() const;

  friend constexpr auto operator<=>(const Board&, const Board&) = default;
};

std::string name(const Board& board);  // "8x6"
std::string_view name(Border border);  // "top"

}  // namespace twixt
