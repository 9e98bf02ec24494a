#include "solver/model/weights_file.hpp"

#include <bit>
#include <cstring>
#include <stdexcept>

#include "solver/io/seal.hpp"

namespace twixt::model {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr Seal kWeightsSeal{.magic = "TWXMODEL", .version = 2};

constexpr char kBuiltInWeights[] = {
#include "weights.inc"
};

}  // namespace

std::string encode_weights(const Weights& weights) {
  const std::string payload(reinterpret_cast<const char*>(&weights), sizeof weights);
  return kWeightsSeal.header_for(payload) + payload;
}

std::shared_ptr<const Weights> decode_weights(std::string_view file) {
  const std::optional<std::string_view> payload = kWeightsSeal.data_in(file);
  if (!payload || payload->size() != sizeof(Weights))
    throw std::runtime_error("the model's weights are damaged or of another version");
  auto weights = std::make_shared<Weights>();
  std::memcpy(weights.get(), payload->data(), payload->size());
  return weights;
}

std::shared_ptr<const Weights> built_in_weights() {
  static const std::shared_ptr<const Weights> weights =
      decode_weights({kBuiltInWeights, sizeof kBuiltInWeights - 1});
  return weights;
}

}  // namespace twixt::model
