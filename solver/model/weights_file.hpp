// A weights file is a Seal of "TWXMODEL", and then Weights as it lies in the memory of a little-endian
// machine.
#pragma once

#include <memory>
#include <string>

#include "solver/model/weights.hpp"

namespace twixt::model {

std::string encode_weights(const Weights& weights);

// Throws std::runtime_error if the bytes are damaged or of another version.
std::shared_ptr<const Weights> decode_weights(std::string_view file);

// Those of weights.bin, which the build puts into the library.
std::shared_ptr<const Weights> built_in_weights();

}  // namespace twixt::model
