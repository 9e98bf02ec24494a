// Makes up questions and searches them, for the model to learn from.
#pragma once

#include <memory>
#include <random>
#include <string>

#include "solver/model/weights.hpp"

namespace twixt::train {

// The bytes of the examples from one game, in which no question gets more than `most_nodes`.
std::string play_episode(const std::shared_ptr<const model::Weights>& weights, std::mt19937_64& random,
                         double most_nodes = 40000);

}  // namespace twixt::train
