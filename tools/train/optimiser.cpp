#include "tools/train/optimiser.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tools/train/matrices.hpp"

namespace twixt::train {
namespace {

// Brings every singular value near 1, by the Newton-Schulz iteration of Muon (Keller Jordan, 2024).
void orthogonalise(float (&x)[kWidth][kHidden]) {
  float squares = 1e-20F;
  for (const auto& row : x) squares = std::inner_product(row, row + kHidden, row, squares);
  for (auto& row : x) std::ranges::transform(row, row, [&](float v) { return v / std::sqrt(squares); });
  for (int round = 0; round < 5; ++round) {
    float transposed[kHidden][kWidth];
    float gram[kWidth][kWidth] = {};
    float factor[kWidth][kWidth] = {};
    float next[kWidth][kHidden] = {};
    transpose(x, transposed);
    add_product<kWidth>(Strided<kHidden, 1>{x[0]}, transposed[0], gram[0], kWidth, kHidden);
    add_product<kWidth>(Strided<kWidth, 1>{gram[0]}, gram[0], factor[0], kWidth, kWidth);
    for (int i = 0; i < kWidth; ++i) {
      for (int j = 0; j < kWidth; ++j) factor[i][j] = 2.0315F * factor[i][j] - 4.775F * gram[i][j];
      factor[i][i] += 3.4445F;
    }
    add_product<kHidden>(Strided<kWidth, 1>{factor[0]}, x[0], next[0], kWidth, kWidth);
    for (int i = 0; i < kWidth; ++i) std::ranges::copy(next[i], x[i]);
  }
}

// These two replace a gradient by the direction to move against.
void muon_direction(const Tensor& gradient, std::span<float> momentum) {
  constexpr float kKept = 0.95F;
  float matrix[kWidth][kHidden];
  const auto at = [&](std::size_t i) -> float& {
    return gradient.columns == kHidden ? matrix[i / kHidden][i % kHidden] : matrix[i % kWidth][i / kWidth];
  };
  for (std::size_t i = 0; i < momentum.size(); ++i) {
    momentum[i] = kKept * momentum[i] + gradient.values[i];
    at(i) = gradient.values[i] + kKept * momentum[i];
  }
  orthogonalise(matrix);
  const float scale = 0.3F * std::sqrt(static_cast<float>(kHidden));  // steps about as long as Adam's
  for (std::size_t i = 0; i < momentum.size(); ++i) gradient.values[i] = scale * at(i);
}

void adam_direction(std::span<float> gradient, std::span<float> momentum, std::span<float> squares) {
  for (std::size_t i = 0; i < gradient.size(); ++i) {
    // The small constants keep the moments of unused rows from becoming denormal, which is slow.
    momentum[i] += 0.1F * (gradient[i] + 1e-12F - momentum[i]);
    squares[i] += 0.01F * (gradient[i] * gradient[i] + 1e-6F - squares[i]);
    gradient[i] = momentum[i] / std::sqrt(squares[i]);
  }
}

}  // namespace

void Optimiser::step(Parameters& gradient, float rate) {
  constexpr float kDecay = 0.02F;
  const auto count = static_cast<float>(++steps);
  rate *= std::min(1.0F, count / 50);
  const float newest = std::max(0.005F, 5 / (count + 4));
  const std::vector<Tensor> all[] = {tensors_of(parameters), tensors_of(gradient), tensors_of(momentum),
                                     tensors_of(squares), tensors_of(average)};
  for (std::size_t t = 0; t < all[0].size(); ++t) {
    const Tensor& tensor = all[0][t];
    const std::span<float> direction = all[1][t].values;
    if (tensor.columns != 0) {
      muon_direction(all[1][t], all[2][t].values);
    } else {
      adam_direction(direction, all[2][t].values, all[3][t].values);
    }
    for (std::size_t i = 0; i < direction.size(); ++i) {
      float& value = tensor.values[i];
      value = std::clamp(value - rate * tensor.rate * (direction[i] + kDecay * value), -tensor.bound,
                         tensor.bound);
      all[4][t].values[i] += newest * (value - all[4][t].values[i]);
      direction[i] = 0;
    }
  }
}

}  // namespace twixt::train
