// A question with what a search found out about it, and its bytes on the way from a player to the trainer.
#pragma once

#include <string>
#include <string_view>

#include "solver/model/graph.hpp"

namespace twixt::train {

struct Example {
  // Shares are out of 255.
  struct CellLabel {
    std::uint8_t move = 0;
    std::uint8_t split = 0;
    std::uint8_t split_weight = 0;
  };

  struct Label {
    float chance = 0;  // that the mover wins
    float log_work = 0;
    float is_solved = 0;
    float move_weight = 0;
  };

  model::Graph graph;
  std::vector<CellLabel> cells{};
  Label label{};
  int favour = 1;  // how often it is to be drawn
};

// Both ends of the pipe are of one build, so the bytes are those of the structs.
void append(const Example& example, std::string& bytes);
// Takes one from the front. Throws std::runtime_error if it is cut short.
Example take_example(std::string_view& bytes);

}  // namespace twixt::train
