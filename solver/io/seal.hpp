// A header for plain data that is always read whole: a magic, a 64-bit version and the data's XXH3 hash, in
// this machine's byte order.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace twixt {

struct Seal {
  std::string_view magic;
  std::uint64_t version = 1;

  [[nodiscard]] std::string header_for(std::string_view data) const;
  // What follows the header. Nothing if the file is damaged, or of another kind or version.
  [[nodiscard]] std::optional<std::string_view> data_in(std::string_view file) const;
};

}  // namespace twixt
