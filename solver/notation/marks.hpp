// What a diagram shows besides the pegs and links.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "solver/notation/game.hpp"

namespace twixt {

struct Marks {
  std::optional<Hole> last_peg{};
  std::map<Hole, Value> values{};  // of a peg in each of these vacant holes
  std::vector<Hole> zone{};        // or any other set of vacant holes
  std::map<Hole, int> numbers{};   // on pegs, in SVG only
};

// The ply that placed each peg. After a swap the first peg has the number 2.
std::map<Hole, int> move_numbers(const Game& game);

}  // namespace twixt
