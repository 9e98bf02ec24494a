// A graph as the numbers that the network reads.
#pragma once

#include <cstdint>

#include "solver/model/shape.hpp"

namespace twixt::model {

struct Graph;

struct Input {
  int cells = 0;
  std::uint16_t graph_rows[kGraphRows];
  std::uint16_t rows[kMostCells][kCellRows];
  // One more than the number of each neighbour, or 0 where there is none.
  std::uint16_t taps[kMostCells][kTaps];
};

void encode(const Graph& graph, Input& input);

}  // namespace twixt::model
