// The game's vocabulary.
#pragma once

#include <boost/container/small_vector.hpp>
#include <compare>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace twixt {

// White moves first and joins top and bottom; Black joins left and right.
enum class Colour : std::uint8_t { White, Black };

enum class Rules : std::uint8_t { Standard, Pp, NoRemoval };

// The result with perfect play. `Unknown` means that a limit was reached.
enum class Value : std::uint8_t { White, Black, Draw, Unknown };

// What the board shows now. `Draw` includes a dead draw, from which a record may still play on.
enum class State : std::uint8_t { Open, White, Black, Draw };

constexpr Colour opponent(Colour colour) { return colour == Colour::White ? Colour::Black : Colour::White; }
constexpr std::size_t index_of(Colour colour) { return static_cast<std::size_t>(colour); }
constexpr Value win_for(Colour colour) { return colour == Colour::White ? Value::White : Value::Black; }

// Counted from 0 at the top left. Holes sort in reading order.
struct Hole {
  int column = 0;
  int row = 0;

  friend constexpr bool operator==(Hole, Hole) = default;
  friend constexpr std::strong_ordering operator<=>(Hole a, Hole b) {
    return a.row != b.row ? a.row <=> b.row : a.column <=> b.column;
  }
};

struct Link {
  Hole upper;
  Hole lower;

  static constexpr Link between(Hole a, Hole b) { return a < b ? Link{a, b} : Link{b, a}; }
  friend constexpr auto operator<=>(const Link&, const Link&) = default;
};

using LinkList = boost::container::small_vector<Link, 2>;

// The peg links as a bare move does; then `removed` go; then `added` come. Only `standard` allows edits.
struct Move {
  Hole hole;
  LinkList removed{};
  LinkList added{};

  [[nodiscard]] bool is_bare() const { return removed.empty() && added.empty(); }
  friend bool operator==(const Move&, const Move&) = default;
};

// Something the rules forbid. The message gives the cause; the caller knows the place.
class RuleError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

std::string_view name(Colour colour);  // "white"
std::string_view name(Rules rules);    // "no-removal"
std::string_view name(Value value);    // "draw"
std::string_view name(State state);    // "open"
std::string name(Hole hole);           // "c3"; columns past z are aa, ab, ...
std::string name(const Link& link);    // "b1-c3"
std::string column_name(int column);

Value value_named(std::string_view text);  // the reverse of `name`; unknown for any other text

}  // namespace twixt
