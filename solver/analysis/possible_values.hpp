// What is known about a value while its proof is incomplete.
#pragma once

#include <optional>
#include <vector>

#include "solver/game/types.hpp"

namespace twixt {

constexpr std::optional<Colour> winner_of(Value value) {
  if (value == Value::White) return Colour::White;
  return value == Value::Black ? std::optional(Colour::Black) : std::nullopt;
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

  friend bool operator==(PossibleValues, PossibleValues) = default;

 private:
  static constexpr unsigned kAll = 0b111;
  static constexpr unsigned bit(Value value) { return 1U << static_cast<unsigned>(value); }

  unsigned bits_ = kAll;
};

}  // namespace twixt
