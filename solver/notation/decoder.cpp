#include "solver/notation/decoder.hpp"

#include <utility>

#include "solver/notation/text.hpp"

namespace twixt {
namespace {

constexpr std::size_t kSniffedBytes = 4;
constexpr char32_t kUndecodable = 0xFFFD;

}  // namespace

void Decoder::feed(char byte, std::string& text) {
  if (unit_bytes_ == 1) {
    put(byte, text);
    return;
  }
  pending_ += byte;
  if (unit_bytes_ == 0 && can_choose()) choose_encoding();
  if (unit_bytes_ != 0) drain(text);
}

void Decoder::finish(std::string& text) {
  if (unit_bytes_ == 0) choose_encoding();
  drain(text);
  // A lone line end is what a tool that knows only bytes appends to wide text; anything else was cut short.
  if (high_surrogate_ != 0 || pending_.find_first_not_of("\r\n") != std::string::npos) {
    append_utf8(text, kUndecodable);
  }
  pending_.clear();
  high_surrogate_ = 0;
}

// Two bytes of ASCII settle it, so that a short first line is not kept waiting. A first line that is empty
// could be wide, but is the same line end either way.
bool Decoder::can_choose() const {
  const auto is_ascii = [](char byte) { return byte != '\0' && static_cast<unsigned char>(byte) < 0x80; };
  return pending_.size() >= kSniffedBytes ||
         (pending_.size() == 2 && is_ascii(pending_[0]) && is_ascii(pending_[1]));
}

// By the byte-order mark, or else by where the zero bytes of an ASCII character lie.
void Decoder::choose_encoding() {
  using namespace std::string_view_literals;
  const auto zero = [&](std::size_t i) { return i < pending_.size() && pending_[i] == '\0'; };
  const auto take = [&](std::string_view mark) {
    if (!pending_.starts_with(mark)) return false;
    pending_.erase(0, mark.size());
    return true;
  };
  if (take("\xEF\xBB\xBF"sv)) {
    unit_bytes_ = 1;
  } else if (take("\xFF\xFE\0\0"sv) || (!zero(0) && zero(1) && zero(2) && zero(3))) {
    unit_bytes_ = 4;
  } else if (take("\0\0\xFE\xFF"sv) || (zero(0) && zero(1) && zero(2) && !zero(3))) {
    unit_bytes_ = 4;
    big_endian_ = true;
  } else if (take("\xFF\xFE"sv)) {
    unit_bytes_ = 2;
  } else if (take("\xFE\xFF"sv) || (zero(0) && !zero(1))) {
    unit_bytes_ = 2;
    big_endian_ = true;
  } else {
    unit_bytes_ = !zero(0) && zero(1) ? 2 : 1;
  }
}

void Decoder::drain(std::string& text) {
  for (; pending_.size() >= unit_bytes_; pending_.erase(0, unit_bytes_)) {
    char32_t unit = 0;
    for (std::size_t i = 0; i < unit_bytes_; ++i) {
      unit = unit << 8 | static_cast<unsigned char>(pending_[big_endian_ ? i : unit_bytes_ - 1 - i]);
    }
    if (unit_bytes_ == 1) {
      put(pending_[0], text);
    } else {
      put_wide(unit, text);
    }
  }
}

void Decoder::put_wide(char32_t unit, std::string& text) {
  const char32_t high = std::exchange(high_surrogate_, 0);
  const bool is_low = unit >= 0xDC00 && unit < 0xE000;
  std::string bytes;
  if (high != 0 && !is_low) append_utf8(bytes, kUndecodable);
  if (high != 0 && is_low) {
    append_utf8(bytes, 0x10000 + ((high - 0xD800) << 10) + (unit - 0xDC00));
  } else if (unit >= 0xD800 && unit < 0xDC00) {
    high_surrogate_ = unit;
  } else {
    append_utf8(bytes, is_low || unit > 0x10FFFF ? kUndecodable : unit);
  }
  for (const char byte : bytes) put(byte, text);
}

void Decoder::put(char byte, std::string& text) {
  if (byte != '\n' || !after_return_) text += byte == '\r' ? '\n' : byte;
  after_return_ = byte == '\r';
}

}  // namespace twixt
