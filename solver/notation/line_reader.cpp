#include "solver/notation/line_reader.hpp"

#include <fmt/core.h>

#include "solver/notation/input_error.hpp"

namespace twixt {

std::optional<char> LineReader::next_byte() {
  while (decoded_.empty() && !ended_) {
    std::streambuf::int_type byte = 0;
    try {
      byte = input_->rdbuf()->sbumpc();
    } catch (const std::ios_base::failure& failure) {
      ended_ = true;
      throw InputError("cannot read the input: " + failure.code().message());
    }
    ended_ = byte == std::streambuf::traits_type::eof();
    if (ended_) {
      decoder_.finish(decoded_);
    } else {
      decoder_.feed(static_cast<char>(byte), decoded_);
    }
  }
  if (decoded_.empty()) return std::nullopt;
  const char byte = decoded_.front();
  decoded_.erase(0, 1);
  return byte;
}

std::optional<std::string> LineReader::next() {
  while (in_refused_line_) in_refused_line_ = next_byte().value_or('\n') != '\n';
  std::optional<char> byte = next_byte();
  if (!byte) return std::nullopt;
  ++line_number_;
  std::string line;
  for (; byte && *byte != '\n'; byte = next_byte()) {
    if (line.size() == max_line_bytes_) {
      in_refused_line_ = true;
      throw InputError(fmt::format("the line is longer than {} bytes", max_line_bytes_),
                       {.line = line_number_, .token = line});
    }
    line += *byte;
  }
  return plain_text(line);
}

std::string_view batch_entry(std::string_view line) {
  line = trimmed(line);
  line = trimmed(line.substr(0, line.find('\t')));
  if (line.size() > 1 && line.starts_with('"') && line.ends_with('"'))
    line = trimmed(line.substr(1, line.size() - 2));
  return line.starts_with('#') ? std::string_view{} : line;
}

}  // namespace twixt
