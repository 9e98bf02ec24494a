#include "tools/gtp/protocol.hpp"

#include <algorithm>

#include "solver/notation/text.hpp"

namespace twixt::gtp {

std::optional<Order> parse_order(std::string_view line) {
  Words words(1);
  for (const char c : line.substr(0, line.find('#'))) {
    if (c == ' ' || c == '\t') {
      if (!words.back().empty()) words.emplace_back();
    } else if (static_cast<unsigned char>(c) >= ' ' && c != '\x7f') {
      words.back() += c;
    }
  }
  if (words.back().empty()) words.pop_back();
  if (words.empty()) return std::nullopt;

  Order order;
  auto next = words.begin();
  if (std::ranges::all_of(*next, is_digit)) order.id = *next++;
  if (next != words.end()) order.command = *next++;
  order.words.assign(next, words.end());
  return order;
}

std::string response_text(bool succeeded, std::string_view id, std::string_view text) {
  std::string response = (succeeded ? "=" : "?") + std::string(id) + " ";
  for (const char c : text) {
    if (c != '\n' || response.back() != '\n') response += c;
  }
  return response + (response.back() == '\n' ? "\n" : "\n\n");
}

}  // namespace twixt::gtp
