// Bad input, with its place and its cause.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>

namespace twixt {

struct Place {
  std::optional<long> line{};  // counted from 1
  std::optional<int> ply{};    // counted from 1; a swap takes a number
  std::optional<std::string> token{};
};

// `what()` is the whole message: "line 2, ply 3, 'c3': the hole c3 is occupied". It is always valid UTF-8
// without control characters, and so is the token, which is cut short if it is long.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& reason, const Place& place = {});

  [[nodiscard]] const std::string& reason() const { return reason_; }
  [[nodiscard]] std::optional<long> line() const { return place_.line; }
  [[nodiscard]] std::optional<int> ply() const { return place_.ply; }
  [[nodiscard]] const std::optional<std::string>& token() const { return place_.token; }

  // The same error, for a caller that knows which line of a file it was reading.
  [[nodiscard]] InputError at_line(long line) const;

 private:
  std::string reason_;
  Place place_;
};

}  // namespace twixt
