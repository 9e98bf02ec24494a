// The network's weights, as integers. Each scale says which integer stands for 1.
#pragma once

#include <cstdint>

#include "solver/model/shape.hpp"

namespace twixt::model {

inline constexpr int kStateScale = 1024;  // a cell's state, and the table
inline constexpr int kByteScale = 32;     // what a matrix reads: 0 to 127, so that two products fit 16 bits
inline constexpr int kByteZero = 64;      // a state is read with this offset, to keep its sign
inline constexpr int kMostByte = 127;
inline constexpr int kMatrixScale = 128;
inline constexpr int kTapScale = 2048;  // taps lie within -1 and 1, so that their sum fits 16 bits
inline constexpr int kMixScale = 256;

// Four inputs stand side by side, as the processor's dot products want them.
template <int Inputs, int Outputs>
struct Matrix {
  std::int8_t at[Inputs / 4][Outputs][4];
};

struct alignas(64) Block {
  Matrix<kWidth, kHidden> expand;
  Matrix<kWidth, kHidden> spread;  // reads each channel's maximum over all cells
  std::int32_t expand_bias[kHidden];
  std::int16_t taps[kTaps][kWidth];
  std::int16_t mix_bias[kHidden];
  Matrix<kHidden, kWidth> project;
  std::int32_t project_bias[kWidth];
};

struct Head {
  float hidden[kPooled][kHeadWidth];
  float hidden_bias[kHeadWidth];
  float output[kHeadWidth][kOutputs];
  float output_bias[kOutputs];
};

struct Weights {
  alignas(64) std::int16_t table[kTableRows][kWidth];
  Block blocks[kStages][kStageBlocks];
  Head heads[kStages];
};

}  // namespace twixt::model
