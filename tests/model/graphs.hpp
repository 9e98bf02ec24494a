// Seeded questions, as the model sees them.
#pragma once

#include "solver/search/guide/model_input.hpp"
#include "tests/support/random_position.hpp"

namespace twixt::testing {

inline model::Graph graph_of(const Position& position, const Goal& goal) {
  const search::Arena<3> arena(position.board(), position.rules());
  const auto node = search::Node<3>::of(arena, position);
  return search::ModelInput<3>(arena).describe(node, search::BitGoal::of(position.board(), goal),
                                               node.free_holes(arena, node.to_move), {});
}

inline std::vector<Position> positions_for_the_model() {
  std::mt19937_64 random(11);
  std::vector<Position> positions;
  for (const Rules rules : kAllRules) {
    for (const Board board : {Board{6, 7}, Board{9, 9}, Board{12, 12, true}, Board{19, 10}}) {
      for (const int pegs : {1, 4, 11}) positions.push_back(random_position(board, rules, pegs, random));
    }
  }
  return positions;
}

}  // namespace twixt::testing
