// Gradient steps: Muon for the blocks' matrices, and Adam for the rest.
#pragma once

#include "tools/train/parameters.hpp"

namespace twixt::train {

// Plain data, so that it can be stored as it is.
struct Optimiser {
  Parameters parameters;
  Parameters average;  // over the last few hundred steps; better than the latest, which are noisy
  Parameters momentum;
  Parameters squares;
  std::uint64_t steps;

  // Leaves `gradient` at zero.
  void step(Parameters& gradient, float rate);
};

}  // namespace twixt::train
