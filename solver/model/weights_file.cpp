#include "solver/model/weights_file.hpp"

#include <xxhash.h>

#include <bit>
#include <cstring>
#include <stdexcept>

namespace twixt::model {
namespace {

static_assert(std::endian::native == std::endian::little);

std::string weights_header(std::string_view payload) {
  constexpr std::uint64_t kVersion = 1;
  const std::uint64_t numbers[] = {kVersion, XXH3_64bits(payload.data(), payload.size())};
  return "TWXMODEL" + std::string(reinterpret_cast<const char*>(numbers), sizeof numbers);
}

constexpr unsigned char kBuiltInWeights[] = {
#include "weights.inc"
};

}  // namespace

std::string encode_weights(const Weights& weights) {
  const std::string payload(reinterpret_cast<const char*>(&weights), sizeof weights);
  return weights_header(payload) + payload;
}

std::shared_ptr<const Weights> decode_weights(std::string_view file) {
  const std::string_view payload = file.substr(file.size() - std::min(file.size(), sizeof(Weights)));
  if (payload.size() != sizeof(Weights) ||
      file.substr(0, file.size() - payload.size()) != weights_header(payload)) {
    throw std::runtime_error("the model's weights are damaged or of another version");
  }
  auto weights = std::make_shared<Weights>();
  std::memcpy(weights.get(), payload.data(), payload.size());
  return weights;
}

std::shared_ptr<const Weights> built_in_weights() {
  static const std::shared_ptr<const Weights> weights =
      decode_weights({reinterpret_cast<const char*>(kBuiltInWeights), sizeof kBuiltInWeights});
  return weights;
}

}  // namespace twixt::model
