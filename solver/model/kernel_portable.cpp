// The plain twin of simd_kernel.hpp, and the kernel for processors without AVX2.
#include <algorithm>
#include <array>

#include "solver/model/kernels.hpp"

namespace twixt::model {
namespace {

std::int16_t saturated(int value) {
  return static_cast<std::int16_t>(std::clamp(value, INT16_MIN, INT16_MAX));
}
std::uint8_t as_byte(int value) { return static_cast<std::uint8_t>(std::clamp(value, 0, kMostByte)); }

template <int Inputs, int Outputs>
std::array<std::int32_t, Outputs> product(const Matrix<Inputs, Outputs>& matrix, const std::uint8_t* in,
                                          const std::int32_t* bias) {
  std::array<std::int32_t, Outputs> sums;
  std::copy_n(bias, Outputs, sums.begin());
  for (int i = 0; i < Inputs / 4; ++i, in += 4) {
    for (int o = 0; o < Outputs; ++o) {
      const std::int8_t* four = matrix.at[i][o];
      sums[o] += in[0] * four[0] + in[1] * four[1] + in[2] * four[2] + in[3] * four[3];
    }
  }
  return sums;
}

void set_state(Activations& net, int cell, int channel, std::int16_t state) {
  net.state[cell][channel] = state;
  net.bytes[cell][channel] = as_byte((state >> 5) + kByteZero);
}

void mix_cell(const Block& block, const Input& input, int cell, Activations& net) {
  for (int group = 0; group < kGroups; ++group) {
    std::array<int, kWidth> sums;
    std::copy_n(block.mix_bias + group * kWidth, kWidth, sums.begin());
    for (int tap = kFirstTap[group]; tap < kFirstTap[group + 1]; ++tap) {
      const std::int16_t* from = net.hidden[group][input.taps[cell][tap]];
      for (int c = 0; c < kWidth; ++c) sums[c] += (from[c] * block.taps[tap][c] + (1 << 14)) >> 15;
    }
    for (int c = 0; c < kWidth; ++c) net.mixed[cell][group * kWidth + c] = as_byte(sums[c] >> 3);
  }
}

void run_block(const Block& block, const Input& input, Activations& net) {
  std::array<std::uint8_t, kWidth> most{};
  for (int cell = 0; cell < input.cells; ++cell) {
    for (int c = 0; c < kWidth; ++c) most[c] = std::max(most[c], net.bytes[cell][c]);
  }
  const auto bias = product(block.spread, most.data(), block.expand_bias);
  for (int cell = 0; cell < input.cells; ++cell) {
    const auto sums = product(block.expand, net.bytes[cell], bias.data());
    for (int c = 0; c < kHidden; ++c)
      net.hidden[c / kWidth][cell + 1][c % kWidth] = saturated(std::max(sums[c], 0));
  }
  for (int cell = 0; cell < input.cells; ++cell) {
    mix_cell(block, input, cell, net);
    const auto sums = product(block.project, net.mixed[cell], block.project_bias);
    for (int c = 0; c < kWidth; ++c)
      set_state(net, cell, c, saturated(net.state[cell][c] + saturated(sums[c] >> 2)));
  }
}

}  // namespace

void run_portable(const Weights& weights, const Input& input, int stage, Activations& activations) {
  for (int cell = 0; stage == 0 && cell < input.cells; ++cell) {
    std::array<std::int16_t, kWidth> sums{};
    const auto add = [&](int row) {
      for (int c = 0; c < kWidth; ++c) sums[c] = saturated(sums[c] + weights.table[row][c]);
    };
    for (const int row : input.graph_rows) add(row);
    for (const int row : input.rows[cell]) add(row);
    for (int c = 0; c < kWidth; ++c) set_state(activations, cell, c, sums[c]);
  }
  for (const Block& block : weights.blocks[stage]) run_block(block, input, activations);
}

}  // namespace twixt::model
