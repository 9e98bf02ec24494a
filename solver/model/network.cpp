#include "solver/model/network.hpp"

#include <algorithm>
#include <tuple>

namespace twixt::model {
namespace {

std::array<float, kPooled> pooled(const Activations& activations, int cells) {
  std::array<std::uint8_t, kWidth> most{};
  std::array<std::uint16_t, kWidth> sums{};
  for (int cell = 0; cell < cells; ++cell) {
#pragma GCC unroll 1  // unrolled, GCC no longer makes vectors of it
    for (int c = 0; c < kWidth; ++c) {
      const std::uint8_t byte = activations.bytes[cell][c];
      most[c] = std::max(most[c], byte);
      sums[c] += std::max<std::uint8_t>(byte, kByteZero) - kByteZero;
    }
  }
  std::array<float, kPooled> result;
  for (int c = 0; c < kWidth; ++c) {
    result[c] = static_cast<float>(most[c] - kByteZero) / kByteScale;
    result[kWidth + c] = static_cast<float>(sums[c]) * (kSumScale / kByteScale);
  }
  return result;
}

// The head is tiny, and the same code on every processor, so it can stay in floating point.
std::array<float, kOutputs> run_head(const Head& head, const std::array<float, kPooled>& in) {
  std::array<float, kHeadWidth> hidden = std::to_array(head.hidden_bias);
  for (int i = 0; i < kPooled; ++i) {
#pragma GCC unroll 1
    for (int h = 0; h < kHeadWidth; ++h) hidden[h] += in[i] * head.hidden[i][h];
  }
  for (float& value : hidden) value = std::max(value, 0.0F);
  std::array<float, kOutputs> out = std::to_array(head.output_bias);
  for (int h = 0; h < kHeadWidth; ++h) {
    for (int o = 0; o < kOutputs; ++o) out[o] += hidden[h] * head.output[h][o];
  }
  return out;
}

float expected_log_work(const Guess& guess) {
  const float chance = std::clamp(0.5F + guess.win_logit / 4, 0.0F, 1.0F);
  return chance * guess.log_win_work + (1 - chance) * guess.log_loss_work;
}

}  // namespace

std::vector<Kernel> usable_kernels() {
  std::vector<Kernel> kernels{run_portable};
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) kernels.push_back(run_avx2);
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) {
    kernels.push_back(run_avx512);
    if (__builtin_cpu_supports("avx512vnni")) kernels.push_back(run_vnni);
  }
#elif defined(__wasm_simd128__)
  kernels.push_back(run_wasm);
#endif
  return kernels;
}

Network::Network(std::shared_ptr<const Weights> weights, Kernel kernel)
    : weights_(std::move(weights)),
      kernel_(kernel),
      input_(std::make_unique<Input>()),
      activations_(std::make_unique<Activations>()) {}

void Network::guess(const Graph& graph, const Gates& gates, Guess& guess) {
  encode(graph, *input_);
  for (int stage = 0; stage < kStages && (stage == 0 || expected_log_work(guess) >= gates[stage - 1]);
       ++stage) {
    kernel_(*weights_, *input_, stage, *activations_);
    std::tie(guess.win_logit, guess.log_win_work, guess.log_loss_work) =
        std::tuple_cat(run_head(weights_->heads[stage], pooled(*activations_, input_->cells)));
  }
  guess.logits.resize(graph.cells.size());
  for (int cell = 0; cell < input_->cells; ++cell) {
    const int channel = graph.cells[cell].content == Content::WaitersPeg ? kSplitChannel : kMoveChannel;
    guess.logits[cell] = static_cast<float>(activations_->state[cell][channel]) * (kLogitScale / kStateScale);
  }
}

}  // namespace twixt::model
