#include "tools/train/parameters.hpp"

#include <algorithm>
#include <cmath>

namespace twixt::train {
namespace {

template <class Array>
std::span<float> flat(Array& array) {
  return {reinterpret_cast<float*>(&array), sizeof(Array) / sizeof(std::remove_all_extents_t<Array>)};
}

template <class Integer, int Count>
void round_all(const float (&from)[Count], int scale, int offset, Integer (&to)[Count]) {
  for (int i = 0; i < Count; ++i)
    to[i] = static_cast<Integer>(std::lround(from[i] * static_cast<float>(scale)) + offset);
}

template <int Inputs, int Outputs>
void round_matrix(const float (&from)[Inputs][Outputs], model::Matrix<Inputs, Outputs>& to) {
  for (int i = 0; i < Inputs; ++i) {
    for (int o = 0; o < Outputs; ++o)
      to.at[i / 4][o][i % 4] = static_cast<std::int8_t>(std::lround(from[i][o] * model::kMatrixScale));
  }
}

// Shifts round down, so the biases carry the halves that make them round to the nearest.
void round_block(const FloatBlock& from, model::Block& to) {
  constexpr int kSumScale = model::kByteScale * model::kMatrixScale;
  round_matrix(from.expand, to.expand);
  round_matrix(from.spread, to.spread);
  round_matrix(from.project, to.project);
  round_all(from.expand_bias, kSumScale, 0, to.expand_bias);
  round_all(from.mix_bias, model::kMixScale, 4, to.mix_bias);
  round_all(from.project_bias, kSumScale, 2, to.project_bias);
  for (int tap = 0; tap < model::kTaps; ++tap) round_all(from.taps[tap], model::kTapScale, 0, to.taps[tap]);
  for (int i = 0; i < kWidth; ++i) {
    for (int o = 0; o < kHidden; ++o)
      to.expand_bias[o] -= model::kByteZero * (to.expand.at[i / 4][o][i % 4] + to.spread.at[i / 4][o][i % 4]);
  }
}

}  // namespace

std::vector<Tensor> tensors_of(Parameters& parameters) {
  constexpr float kByteBound = 127.0F / model::kMatrixScale;
  model::Head& head = parameters.head;
  std::vector<Tensor> tensors{{flat(parameters.table), 0.06F, 1},
                              {flat(head.hidden), 0.1F, 0.5F},
                              {flat(head.hidden_bias)},
                              {flat(head.output), 0.1F, 1},
                              {flat(head.output_bias)}};
  for (FloatBlock& block : parameters.blocks) {
    tensors.insert(tensors.end(), {{flat(block.expand), 0.2F, 1, kByteBound, kHidden},
                                   {flat(block.spread), 0.01F, 0.15F, kByteBound, kHidden},
                                   {flat(block.expand_bias)},
                                   {flat(block.taps), 0.3F, 2, 1},
                                   {flat(block.mix_bias)},
                                   {flat(block.project), 0.03F, 0.5F, kByteBound, kWidth},
                                   {flat(block.project_bias), 0, 0.5F}});
  }
  return tensors;
}

void randomise(Parameters& parameters, std::mt19937_64& random) {
  std::normal_distribution<float> normal;
  for (const Tensor& tensor : tensors_of(parameters)) {
    for (float& value : tensor.values)
      value = std::clamp(tensor.spread * normal(random), -tensor.bound, tensor.bound);
  }
}

std::shared_ptr<const model::Weights> quantised(const Parameters& parameters) {
  auto weights = std::make_shared<model::Weights>();
  // Every cell has one of the first rows, which thus carry the half that rounds a state to a byte.
  constexpr int kContentRows = 10;
  constexpr int kHalfByte = model::kStateScale / model::kByteScale / 2;
  for (int row = 0; row < model::kTableRows; ++row) {
    round_all(parameters.table[row], model::kStateScale, row < kContentRows ? kHalfByte : 0,
              weights->table[row]);
  }
  for (int block = 0; block < model::kBlocks; ++block)
    round_block(parameters.blocks[block], weights->blocks[block]);
  weights->head = parameters.head;
  return weights;
}

}  // namespace twixt::train
