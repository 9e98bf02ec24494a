// The network's blocks, once for each instruction set. All give the same numbers.
#pragma once

#include "solver/model/input.hpp"
#include "solver/model/weights.hpp"

namespace twixt::model {

struct Activations {
  alignas(64) std::int16_t state[kMostCells][kWidth];
  alignas(64) std::uint8_t bytes[kMostCells][kWidth];                // the state, as matrices read it
  alignas(64) std::int16_t hidden[kGroups][kMostCells + 1][kWidth];  // row 0 stays zero, for missing taps
  alignas(64) std::uint8_t mixed[kMostCells][kHidden];
};

// Each runs one stage, after the ones before it, and leaves its result in `state` and `bytes`.
using Kernel = void (*)(const Weights& weights, const Input& input, int stage, Activations& activations);
void run_portable(const Weights& weights, const Input& input, int stage, Activations& activations);
void run_avx2(const Weights& weights, const Input& input, int stage, Activations& activations);
void run_avx512(const Weights& weights, const Input& input, int stage, Activations& activations);
void run_vnni(const Weights& weights, const Input& input, int stage, Activations& activations);
void run_wasm(const Weights& weights, const Input& input, int stage, Activations& activations);

}  // namespace twixt::model
