// The network's weights in floating point, as they are trained.
#pragma once

#include <memory>
#include <random>
#include <span>

#include "solver/model/weights.hpp"

namespace twixt::train {

using model::kHidden;
using model::kWidth;

struct FloatBlock {
  float expand[kWidth][kHidden];
  float spread[kWidth][kHidden];
  float expand_bias[kHidden];
  float taps[model::kTaps][kWidth];
  float mix_bias[kHidden];
  float project[kHidden][kWidth];
  float project_bias[kWidth];
};

// Also the shape of a gradient, and of the optimiser's moments.
struct alignas(64) Parameters {
  float table[model::kTableRows][kWidth];
  FloatBlock blocks[model::kBlocks];
  model::Head head;
};

// One array of Parameters.
struct Tensor {
  std::span<float> values;
  float spread = 0;  // the standard deviation to start from
  float rate = 1;    // of learning, relative to the others
  float bound = 8;   // on the size of each value, so that it fits its integer
  int columns = 0;   // if it is a matrix of a block
};
std::vector<Tensor> tensors_of(Parameters& parameters);

void randomise(Parameters& parameters, std::mt19937_64& random);
std::shared_ptr<const model::Weights> quantised(const Parameters& parameters);

}  // namespace twixt::train
