// Seeded games for the round trips.
#pragma once

#include <random>

#include "solver/game/link_choices.hpp"
#include "solver/notation/game.hpp"

namespace twixt::testing {

// Small and crowded, with every kind of swap and ending; under `standard`, with link edits.
inline Game random_game(Rules rules, std::mt19937_64& random) {
  const auto below = [&](std::size_t limit) { return static_cast<int>(random() % limit); };
  const int width = 5 + below(4);
  const Position empty({width, below(3) == 0 ? 5 + below(4) : width}, rules);
  Game game(below(8) == 0 ? empty.with_turn(Colour::Black) : empty);
  for (int left = below(30); left > 0 && !game.position.legal_holes().empty(); --left) {
    if (game.plies() == 1 && empty.board().height == width && below(2) == 0) {
      game.play_swap(below(2) == 0 ? Swap::Transpose : Swap::QuarterTurn);
    }
    const std::vector<Hole> holes = game.position.legal_holes();
    const std::vector<Move> choices = link_choices(game.position, holes[below(holes.size())]);
    Move move = choices[below(choices.size())];
    const std::vector<Link> links = game.position.after(move).links(game.position.to_move());
    if (rules == Rules::Standard && move.is_bare() && !links.empty() && below(6) == 0) {
      move.removed.push_back(links[below(links.size())]);
    }
    game.play(move);
  }
  game.ending = static_cast<Ending>(below(5));
  return game;
}

}  // namespace twixt::testing
