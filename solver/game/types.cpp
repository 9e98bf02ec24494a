#include "solver/game/types.hpp"

#include <array>

namespace twixt {

std::string_view name(Colour colour) { return colour == Colour::White ? "white" : "black"; }

std::string_view name(Rules rules) {
  constexpr std::array<std::string_view, 3> kNames{"standard", "pp", "no-removal"};
  return kNames.at(static_cast<std::size_t>(rules));
}

std::string_view name(Value value) {
  constexpr std::array<std::string_view, 4> kNames{"white", "black", "draw", "unknown"};
  return kNames.at(static_cast<std::size_t>(value));
}

Value value_named(std::string_view text) {
  for (const Value value : {Value::White, Value::Black, Value::Draw}) {
    if (name(value) == text) return value;
  }
  return Value::Unknown;
}

std::string_view name(State state) {
  constexpr std::array<std::string_view, 4> kNames{"open", "white", "black", "draw"};
  return kNames.at(static_cast<std::size_t>(state));
}

std::string column_name(int column) {
  constexpr int kLetters = 26;
  if (column < 0) return "?";
  std::string letters;
  for (int rest = column; rest >= 0; rest = rest / kLetters - 1) {
    letters.insert(letters.begin(), static_cast<char>('a' + rest % kLetters));
  }
  return letters;
}

std::string name(Hole hole) { return column_name(hole.column) + std::to_string(hole.row + 1); }

std::string name(const Link& link) { return name(link.upper) + "-" + name(link.lower); }

}  // namespace twixt
