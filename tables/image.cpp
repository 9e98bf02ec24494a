#include "tables/image.hpp"

namespace twixt::tables {

std::vector<Mirror> mirrors_keeping(const Position& root) {
  std::vector<Mirror> mirrors;
  for (const Mirror mirror : mirrors_of(root.board())) {
    if (mirrored(root, mirror) == root) mirrors.push_back(mirror);
  }
  return mirrors;
}

std::optional<Image> Image::make(const Arena& arena, Mirror mirror) {
  Image image;
  image.is_total_ = mirrored(arena.root(), mirror) == arena.root();
  const bool exists =
      image.map_pegs(arena, mirror) && image.map_links(arena, mirror, 0) && image.map_links(arena, mirror, 1);
  return exists ? std::optional(std::move(image)) : std::nullopt;
}

// A mirror is its own inverse, so what the root's pegs are mapped to is also what is mapped to them.
bool Image::map_pegs(const Arena& arena, Mirror mirror) {
  const Board& board = arena.root().board();
  for (const Colour colour : {Colour::White, Colour::Black}) {
    for (const Hole peg : arena.root().pegs(colour)) {
      const int number = arena.number_of(index_of(colour), mirrored(board, mirror, peg));
      if (number == Arena::kNone) return false;
      if (number != Arena::kFixed) given_.pegs[index_of(colour)] |= hole_bit(number);
    }
  }
  needed_.pegs = given_.pegs;
  std::vector<Holes> images;
  for (const Hole hole : arena.holes()) {
    const Hole image = mirrored(board, mirror, hole);
    const int number = std::max(arena.number_of(0, image), arena.number_of(1, image));
    images.push_back(number >= 0 ? hole_bit(number) : 0);
  }
  holes_ = UnionMap(images);
  return true;
}

bool Image::map_links(const Arena& arena, Mirror mirror, std::size_t colour) {
  const Board& board = arena.root().board();
  for (const Link& link : arena.fixed_links(colour)) {
    const int number = arena.number_of(colour, mirrored(board, mirror, link));
    if (number == Arena::kNone) return false;
    if (number != Arena::kFixed) given_.links[colour] |= link_bit(number);
  }
  needed_.links[colour] = given_.links[colour];
  std::vector<Links> images;
  for (const Link& link : arena.side(colour).links) {
    const int number = arena.number_of(colour, mirrored(board, mirror, link));
    if (number == Arena::kNone) barred_[colour] |= link_bit(static_cast<int>(images.size()));
    images.push_back(number >= 0 ? link_bit(number) : 0);
  }
  links_[colour] = UnionMap(images);
  return true;
}

}  // namespace twixt::tables
