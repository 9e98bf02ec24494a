// The syntax of the Go Text Protocol, version 2.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace twixt::gtp {

using Words = std::vector<std::string>;

struct Order {
  std::string id{};  // the digits before the command, which the response repeats
  std::string command{};
  Words words{};
};

// Nothing for a blank line or a comment.
std::optional<Order> parse_order(std::string_view line);

// "=7 text" or "?7 text", and the empty line that ends a response. Empty lines inside `text` are dropped.
std::string response_text(bool succeeded, std::string_view id, std::string_view text);

}  // namespace twixt::gtp
