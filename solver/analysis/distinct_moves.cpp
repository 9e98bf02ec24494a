#include "solver/analysis/distinct_moves.hpp"

#include <algorithm>

#include "solver/game/link_choices.hpp"

namespace twixt {

std::vector<Mirror> symmetries_of(const Position& position) {
  std::vector<Mirror> symmetries;
  for (const Mirror mirror : mirrors_of(position.board())) {
    if (mirror == Mirror::None || mirrored(position, mirror) == position) symmetries.push_back(mirror);
  }
  return symmetries;
}

std::vector<Hole> distinct_holes(const Position& position, std::span<const Mirror> symmetries) {
  const Board& board = position.board();
  std::vector<Hole> holes = position.legal_holes();
  std::erase_if(holes, [&](Hole hole) {
    return std::ranges::any_of(symmetries,
                               [&](Mirror mirror) { return mirrored(board, mirror, hole) < hole; });
  });
  std::ranges::sort(holes, {}, [&](Hole hole) {
    const int across = 2 * hole.column - (board.width - 1);
    const int down = 2 * hole.row - (board.height - 1);
    return std::pair(across * across + down * down, hole);
  });
  return holes;
}

std::optional<Move> only_link_choice(const Position& position, Hole hole) {
  if (position.rules() != Rules::Standard) return Move{hole};
  const Colour mover = position.to_move();
  const Position next = position.after({hole});
  std::vector<Link> allowed;
  for (const Hole peg : next.pegs(mover)) {
    for (int direction = 0; direction < kDirections; ++direction) {
      const Link link = link_from(peg, direction);
      if (next.peg_at(link.lower) != mover || next.is_crossed_by(opponent(mover), link)) continue;
      if (std::ranges::any_of(allowed, [&](const Link& other) { return cross(link, other); }))
        return std::nullopt;
      allowed.push_back(link);
    }
  }
  return move_with_links(position, hole, allowed);
}

}  // namespace twixt
