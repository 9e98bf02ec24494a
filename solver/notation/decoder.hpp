// The decoding behind `decode_text` and `LineReader`, a byte at a time so that it can follow a pipe.
#pragma once

#include <string>

namespace twixt {

class Decoder {
 public:
  // Appends to `text` whatever `byte` completes. It never holds back a line end of single-byte text.
  void feed(char byte, std::string& text);
  // Appends what is left at the end of the input.
  void finish(std::string& text);

 private:
  [[nodiscard]] bool can_choose() const;
  void choose_encoding();
  void drain(std::string& text);
  void put_wide(char32_t unit, std::string& text);
  void put(char byte, std::string& text);

  std::string pending_;
  std::size_t unit_bytes_ = 0;  // 0 until the encoding is known
  bool big_endian_ = false;
  bool after_return_ = false;
  char32_t high_surrogate_ = 0;
};

}  // namespace twixt
