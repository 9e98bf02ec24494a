#include "tools/explorer/relinking.hpp"

#include <algorithm>

#include "solver/game/link_choices.hpp"

namespace twixt::explorer {

std::vector<Link> editable_links(const Game& game) {
  const Position& position = game.position;
  if (position.rules() != Rules::Standard || game.plies() == 0) return {};
  const Colour mover = *position.peg_at(*game.last_peg());
  std::vector<Link> links;
  for (const Hole peg : position.pegs(mover)) {
    for (int direction = 0; direction < kDirections; ++direction) {
      const Link link = link_from(peg, direction);
      if (position.peg_at(link.lower) == mover && !position.is_crossed_by(opponent(mover), link)) {
        links.push_back(link);
      }
    }
  }
  return links;
}

Game with_link_toggled(const Game& game, const Link& link) {
  const std::vector<Link> editable = editable_links(game);
  if (std::ranges::find(editable, link) == editable.end()) {
    throw RuleError("the last move cannot change the link " + name(link));
  }
  Game changed = game.first_plies(game.plies() - 1);
  std::vector<Link> links = game.position.links(changed.position.to_move());
  if (std::erase(links, link) == 0) {
    std::erase_if(links, [&](const Link& other) { return cross(link, other); });
    links.push_back(link);
  }
  changed.play(move_with_links(changed.position, *game.last_peg(), links));
  return changed;
}

}  // namespace twixt::explorer
