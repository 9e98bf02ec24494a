// The network's blocks over vector operations. Files that include this are compiled for one instruction set,
// so it calls no inline function of the standard library: the linker might keep that copy for everyone.
#pragma once

#include "solver/model/kernels.hpp"

namespace twixt::model {

template <class Ops>
class SimdKernel {
 public:
  SimdKernel(const Input& input, Activations& activations) : input_(input), net_(activations) {}

  void run(const Weights& weights, int stage) {
    for (int c = 0; stage == 0 && c < kWidth; c += kShorts) look_up(weights, c);
    for (const Block& block : weights.blocks[stage]) {
      expand(block);
      for (int c = 0; c < kWidth; c += kShorts) {
        mix<0>(block, c);
        mix<1>(block, c);
        mix<2>(block, c);
      }
      project(block);
    }
  }

 private:
  using Vector = typename Ops::Vector;
  static constexpr int kInts = sizeof(Vector) / 4;
  static constexpr int kShorts = sizeof(Vector) / 2;

  // Passes on each pair of vectors of sums, for `Rows` rows of `in` and kWidth outputs from `first`.
  template <int Rows, int Inputs, int Outputs, class Use>
  static void multiply(const Matrix<Inputs, Outputs>& matrix, const std::uint8_t (*in)[Inputs],
                       const std::int32_t* bias, int first, Use use) {
    constexpr int kVectors = kWidth / kInts;
    Vector sums[Rows][kVectors];
#pragma GCC unroll 32
    for (int n = 0; n < Rows * kVectors; ++n) {
      sums[n / kVectors][n % kVectors] = Ops::load(bias + first + n % kVectors * kInts);
    }
#ifdef __wasm__
#pragma nounroll  // or the browser's compiler runs out of registers
#else
#pragma GCC unroll 32
#endif
    for (int i = 0; i < Inputs / 4; ++i) {
#pragma GCC unroll 32
      for (int n = 0; n < Rows * kVectors; ++n) {
        Vector& sum = sums[n / kVectors][n % kVectors];
        sum = Ops::add_products(sum, in[n / kVectors] + 4 * i,
                                Ops::load(matrix.at[i][first + n % kVectors * kInts]));
      }
    }
#pragma GCC unroll 32
    for (int n = 0; n < Rows * kVectors; n += 2) {
      use(n / kVectors, n % kVectors * kInts, sums[n / kVectors][n % kVectors],
          sums[n / kVectors][n % kVectors + 1]);
    }
  }

  void set_state(int cell, int c, Vector state) {
    Ops::store(net_.state[cell] + c, state);
    Ops::store_bytes(net_.bytes[cell] + c, Ops::add(Ops::shift(state, 5), Ops::all(kByteZero)));
  }

  void look_up(const Weights& weights, int c) {
    Vector base = Ops::all(0);
    for (const int row : input_.graph_rows) base = Ops::add(base, Ops::load(weights.table[row] + c));
    for (int cell = 0; cell < cells_; ++cell) {
      Vector sum = base;
#pragma GCC unroll 32
      for (const int row : input_.rows[cell]) sum = Ops::add(sum, Ops::load(weights.table[row] + c));
      set_state(cell, c, sum);
    }
  }

  void expand(const Block& block) {
    std::uint8_t most[1][kWidth];
    Ops::store_maxima(most[0], net_.bytes, cells_);
    alignas(64) std::int32_t bias[kHidden];
    for (int group = 0; group < kGroups; ++group) {
      const int first = group * kWidth;
      multiply<1>(block.spread, most, block.expand_bias, first,
                  [&](int /*row*/, int c, Vector low, Vector high) {
                    Ops::store(bias + first + c, low);
                    Ops::store(bias + first + c + kInts, high);
                  });
      for (int cell = 0; cell < cells_; cell += Ops::kRows) {
        std::int16_t(*out)[kWidth] = net_.hidden[group] + cell + 1;
        multiply<Ops::kRows>(block.expand, net_.bytes + cell, bias, first,
                             [out](int row, int c, Vector low, Vector high) {
                               Ops::store(out[row] + c, Ops::positive(Ops::narrow(low, high, 0)));
                             });
      }
    }
  }

  template <int Group>
  void mix(const Block& block, int c) {
    constexpr int kCount = kFirstTap[Group + 1] - kFirstTap[Group];
    Vector weights[kCount];
    for (int tap = 0; tap < kCount; ++tap) weights[tap] = Ops::load(block.taps[kFirstTap[Group] + tap] + c);
    const Vector bias = Ops::load(block.mix_bias + Group * kWidth + c);
    const std::int16_t(*hidden)[kWidth] = net_.hidden[Group];
    const std::uint16_t* taps = input_.taps[0] + kFirstTap[Group];
    std::uint8_t* out = net_.mixed[0] + Group * kWidth + c;
    for (int left = cells_; left > 0; --left, taps += kTaps, out += kHidden) {
      Vector sum = bias;
#pragma GCC unroll 32
      for (int tap = 0; tap < kCount; ++tap) {
        sum = Ops::add(sum, Ops::scale(Ops::load(hidden[taps[tap]] + c), weights[tap]));
      }
      Ops::store_bytes(out, Ops::shift(sum, 3));
    }
  }

  void project(const Block& block) {
    for (int cell = 0; cell < cells_; cell += Ops::kRows) {
      multiply<Ops::kRows>(block.project, net_.mixed + cell, block.project_bias, 0,
                           [&](int row, int c, Vector low, Vector high) {
                             set_state(
                                 cell + row, c,
                                 Ops::add(Ops::load(net_.state[cell + row] + c), Ops::narrow(low, high, 2)));
                           });
    }
  }

  const Input& input_;
  Activations& net_;
  const int cells_ = input_.cells;
};

}  // namespace twixt::model
