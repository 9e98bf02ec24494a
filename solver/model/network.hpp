// Runs the learned model.
#pragma once

#include <memory>
#include <vector>

#include "solver/model/graph.hpp"
#include "solver/model/kernels.hpp"

namespace twixt::model {

// Those that this processor can run, from the portable one to the fastest.
std::vector<Kernel> usable_kernels();

// One for each thread, as it holds the space to work in.
class Network {
 public:
  explicit Network(std::shared_ptr<const Weights> weights, Kernel kernel = usable_kernels().back());

  // For each stage after the first: it runs if the log of the expected work is at least this.
  using Gates = std::array<float, kStages - 1>;

  void guess(const Graph& graph, const Gates& gates, Guess& guess);

 private:
  std::shared_ptr<const Weights> weights_;
  Kernel kernel_;
  std::unique_ptr<Input> input_;
  std::unique_ptr<Activations> activations_;
};

}  // namespace twixt::model
