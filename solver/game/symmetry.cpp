#include "solver/game/symmetry.hpp"

namespace twixt {
namespace {

template <class HoleMap, class ColourMap>
Position image(const Position& position, const Board& board, HoleMap map_hole, ColourMap map_colour) {
  std::vector<Peg> pegs;
  std::vector<Link> links;
  for (const Colour colour : {Colour::White, Colour::Black}) {
    for (const Hole hole : position.pegs(colour)) pegs.push_back({map_colour(colour), map_hole(hole)});
    for (const Link& link : position.links(colour)) {
      links.push_back(Link::between(map_hole(link.upper), map_hole(link.lower)));
    }
  }
  return Position::set_up(board, position.rules(), pegs, links, map_colour(position.to_move()));
}

}  // namespace

std::span<const Mirror> mirrors_of(const Board& board) {
  static constexpr std::array kAll{Mirror::None, Mirror::LeftRight, Mirror::TopBottom, Mirror::Both};
  return std::span(kAll).first(board.open_edges ? 1 : kAll.size());
}

Move mirrored(const Board& board, Mirror mirror, const Move& move) {
  Move result{mirrored(board, mirror, move.hole)};
  for (const Link& link : move.removed) result.removed.push_back(mirrored(board, mirror, link));
  for (const Link& link : move.added) result.added.push_back(mirrored(board, mirror, link));
  return result;
}

Position mirrored(const Position& position, Mirror mirror) {
  const Board& board = position.board();
  return image(
      position, board, [&](Hole hole) { return mirrored(board, mirror, hole); },
      [](Colour colour) { return colour; });
}

Position transposed(const Position& position) {
  const Board& board = position.board();
  return image(
      position, Board{board.height, board.width, board.open_edges},
      [](Hole hole) { return transposed(hole); }, opponent);
}

}  // namespace twixt
