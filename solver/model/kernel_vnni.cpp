#include "solver/model/avx512.hpp"

namespace twixt::model {

void run_vnni(const Weights& weights, const Input& input, int stage, Activations& activations) {
  SimdKernel<Avx512<true>>(input, activations).run(weights, stage);
}

}  // namespace twixt::model
