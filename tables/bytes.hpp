// The numbers and strings of the file format.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace twixt::tables {

// Bytes that break the format. Whoever knows the file's name turns this into DamagedTable.
class Malformed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void put_number(std::string& bytes, std::uint64_t number) {
  for (; number >= 128; number >>= 7) bytes.push_back(static_cast<char>(number | 128));
  bytes.push_back(static_cast<char>(number));
}

inline void put_word(std::string& bytes, std::uint64_t word) {
  for (int shift = 0; shift < 64; shift += 8) bytes.push_back(static_cast<char>(word >> shift));
}

inline void put_text(std::string& bytes, std::string_view text) {
  put_number(bytes, text.size());
  bytes += text;
}

// Every member throws Malformed rather than read past the end.
class ByteSource {
 public:
  explicit ByteSource(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool empty() const { return rest_.empty(); }
  [[nodiscard]] std::size_t size() const { return rest_.size(); }

  std::string_view take(std::uint64_t count) {
    if (count > rest_.size()) throw Malformed("a part of it ends too soon");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::uint8_t byte() { return static_cast<std::uint8_t>(take(1).front()); }

  std::uint64_t number(std::uint64_t most = UINT64_MAX) {
    std::uint64_t result = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const std::uint64_t next = byte();
      result |= (next & 127) << shift;
      if (result > most) break;
      if (next < 128) return result;
    }
    throw Malformed("a number in it is out of range");
  }

  std::uint64_t word() {
    std::uint64_t result = 0;
    for (int shift = 0; shift < 64; shift += 8) result |= std::uint64_t{byte()} << shift;
    return result;
  }

  std::string_view text() { return take(number()); }

 private:
  std::string_view rest_;
};

}  // namespace twixt::tables
