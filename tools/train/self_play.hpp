// Makes samples by solving random positions.
#pragma once

#include <memory>
#include <random>

#include "solver/model/weights.hpp"
#include "tools/train/sample.hpp"

namespace twixt::train {

// Searches about `nodes` nodes. Without weights, the rule of thumb orders the moves.
std::vector<Sample> make_samples(const std::shared_ptr<const model::Weights>& weights, std::uint64_t nodes,
                                 std::mt19937_64& random);

}  // namespace twixt::train
