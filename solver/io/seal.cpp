#include "solver/io/seal.hpp"

#include <xxhash.h>

#include <algorithm>

namespace twixt {

std::string Seal::header_for(std::string_view data) const {
  const std::uint64_t numbers[] = {version, XXH3_64bits(data.data(), data.size())};
  return std::string(magic).append(reinterpret_cast<const char*>(numbers), sizeof numbers);
}

std::optional<std::string_view> Seal::data_in(std::string_view file) const {
  const std::string_view data = file.substr(std::min(file.size(), header_for("").size()));
  return file.starts_with(header_for(data)) ? std::optional(data) : std::nullopt;
}

}  // namespace twixt
