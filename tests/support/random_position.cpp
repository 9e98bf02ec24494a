#include "tests/support/random_position.hpp"

#include <algorithm>

#include "solver/game/link_choices.hpp"

namespace twixt::testing {
namespace {

// The standard distributions differ between libraries, and a seed must mean the same everywhere.
template <class Item>
Item pick(const std::vector<Item>& items, std::mt19937_64& random) {
  return items[random() % items.size()];
}

}  // namespace

Move random_move(const Position& position, std::mt19937_64& random) {
  const std::vector<Hole> holes = position.legal_holes();
  std::vector<Hole> linking = holes;
  std::erase_if(linking, [&](Hole hole) {
    return std::ranges::none_of(
        kKnightSteps, [&](Hole step) { return position.peg_at(hole + step) == position.to_move(); });
  });
  const Hole hole = pick(linking.empty() || random() % 2 == 0 ? holes : linking, random);
  constexpr int kMostPegsForChoices = 40;  // beyond this there can be too many to list
  if (position.rules() != Rules::Standard || random() % 4 != 0) return {hole};
  if (position.peg_count() <= kMostPegsForChoices && random() % 4 != 0) {
    return pick(link_choices(position, hole), random);
  }
  const std::vector<Link> links = position.links(position.to_move());
  return links.empty() ? Move{hole} : Move{hole, {pick(links, random)}};
}

Position random_position(const Board& board, Rules rules, int pegs, std::mt19937_64& random) {
  Position position(board, rules);
  for (int tries = 0; tries < 2 * pegs && position.peg_count() < pegs; ++tries) {
    if (position.legal_holes().empty()) break;
    const Position::Undo undo = position.play(random_move(position, random));
    if (position.winner()) position.undo(undo);
  }
  return position;
}

Position loosened(const Position& position, std::mt19937_64& random) {
  std::vector<Peg> pegs;
  std::vector<Link> links;
  for (const Colour colour : {Colour::White, Colour::Black}) {
    for (const Hole hole : position.pegs(colour)) pegs.push_back({colour, hole});
    for (const Link& link : position.links(colour)) {
      if (random() % 4 != 0) links.push_back(link);
    }
  }
  return Position::set_up(position.board(), position.rules(), pegs, links,
                          random() % 2 == 0 ? Colour::White : Colour::Black);
}

}  // namespace twixt::testing
