// What is known about a value while its proof is incomplete.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "solver/game/types.hpp"

namespace twixt {

constexpr std::optional<Colour> winner_of(Value value) {
  if (value == Value::White) return Colour::White;
  return value == Value::Black ? std::optional(Colour::Black) : std::nullopt;
}

// From the best for `colour` to the worst.
constexpr std::array<Value, 3> values_by_merit(Colour colour) {
  return {win_for(colour), Value::Draw, win_for(opponent(colour))};
}

// The values that are not yet ruled out.
class PossibleValues {
 public:
  PossibleValues() = default;
  // Only `value`; everything if it is unknown.
  explicit PossibleValues(Value value) : bits_(value == Value::Unknown ? kAll : bit(value)) {}

  [[nodiscard]] bool has(Value value) const { return (bits_ & bit(value)) != 0; }
  void rule_out(Value value) { bits_ &= ~bit(value); }

  // In the order white, black, draw.
  [[nodiscard]] std::vector<Value> list() const {
    std::vector<Value> values{Value::White, Value::Black, Value::Draw};
    std::erase_if(values, [&](Value value) { return !has(value); });
    return values;
  }

  // Unknown unless only one is left.
  [[nodiscard]] Value value() const {
    for (const Value value : {Value::White, Value::Black, Value::Draw}) {
      if (bits_ == bit(value)) return value;
    }
    return Value::Unknown;
  }

  [[nodiscard]] Value worst_for(Colour colour) const {
    Value worst = Value::Unknown;
    for (const Value value : values_by_merit(colour)) worst = has(value) ? value : worst;
    return worst;
  }

  friend bool operator==(PossibleValues, PossibleValues) = default;

 private:
  static constexpr unsigned kAll = 0b111;
  static constexpr unsigned bit(Value value) { return 1U << static_cast<unsigned>(value); }

  unsigned bits_ = kAll;
};

}  // namespace twixt
