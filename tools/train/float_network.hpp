// The network in floating point, forwards and backwards. solver/model runs the same one on integers.
#pragma once

#include <array>

#include "solver/model/input.hpp"
#include "tools/train/parameters.hpp"

namespace twixt::train {

inline constexpr int kMostTrainedCells = 192;

// The network's results, or the loss's slope in each of them.
struct Outputs {
  std::array<float, model::kOutputs> head{};
  std::array<std::array<float, 2>, kMostTrainedCells> logits{};  // by cell and channel
};

class FloatNetwork {
 public:
  // `parameters` must not change until the next call.
  void use(const Parameters& parameters);

  void forward(const model::Input& input, Outputs& outputs);
  // After `forward` on the same input. Adds to `gradient`.
  void backward(const model::Input& input, const Outputs& slopes, Parameters& gradient);

 private:
  // A state as the matrices read it.
  struct Reading {
    alignas(64) float values[kMostTrainedCells][kWidth];
    float most[kWidth];
    int where[kWidth];  // the cell of each maximum
  };
  struct Stage {
    alignas(64) float hidden[kMostTrainedCells + 1][kHidden];  // row 0 stays zero
    float mixed[kMostTrainedCells][kHidden];
    float expand_transposed[kHidden][kWidth];
    float spread_transposed[kHidden][kWidth];
    float project_transposed[kWidth][kHidden];
  };

  void read_state(Reading& reading) const;
  void forward_block(int number, const model::Input& input);
  void forward_head(Outputs& outputs);
  void backward_head(const Outputs& slopes, model::Head& gradient);
  void backward_block(int number, const model::Input& input, FloatBlock& gradient);
  void backward_reading(const Reading& reading, const float* most_slopes);

  alignas(64) float state_[kMostTrainedCells + 1][kWidth];
  float state_slopes_[kMostTrainedCells + 1][kWidth];
  float reading_slopes_[kMostTrainedCells + 1][kWidth];
  float mixed_slopes_[kMostTrainedCells + 2][kHidden];  // row 0 stays zero
  float hidden_slopes_[kMostTrainedCells][kHidden];
  Reading readings_[model::kBlocks + 1];
  Stage stages_[model::kBlocks];
  float pooled_[model::kPooled];
  float head_hidden_[model::kHeadWidth];
  const Parameters* parameters_;
  int cells_;
  int rows_;  // `cells_`, rounded up to whole tiles
};

}  // namespace twixt::train
