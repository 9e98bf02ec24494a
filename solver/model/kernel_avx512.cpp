#include "solver/model/avx512.hpp"

namespace twixt::model {

void run_avx512(const Weights& weights, const Input& input, int stage, Activations& activations) {
  SimdKernel<Avx512<false>>(input, activations).run(weights, stage);
}

}  // namespace twixt::model
