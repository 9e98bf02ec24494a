// Numbers as bytes: seven bits at a time, lowest first, with the top bit set on all but the last byte.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace twixt {

// Bytes that are not what they should be. The message gives the cause; the caller knows the file.
class FormatError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void put_number(std::string& bytes, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7U) bytes.push_back(static_cast<char>(number | 0x80U));
  bytes.push_back(static_cast<char>(number));
}

// Every read throws FormatError, naming `what`, unless it finds a number in range.
class NumberReader {
 public:
  explicit NumberReader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }

  std::uint64_t below(std::uint64_t bound, std::string_view what) {
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < 63; shift += 7) {
      if (rest_.empty()) throw FormatError("the data ends before " + std::string(what));
      const auto byte = static_cast<unsigned char>(rest_.front());
      rest_.remove_prefix(1);
      number |= std::uint64_t{byte & 0x7fU} << shift;
      if (number >= bound) break;
      if (byte < 0x80) return number;
    }
    throw FormatError(std::string(what) + " is out of range");
  }

  // The length of a list whose items take at least a byte each.
  std::size_t count(std::string_view what) { return below(rest_.size(), what); }

 private:
  std::string_view rest_;
};

}  // namespace twixt
