#include "solver/game/bit_position.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/random_position.hpp"

namespace twixt {
namespace {

template <int Words>
void compare_with_plain(const Geometry<Words>& geometry, const Position& plain) {
  const auto bits = BitPosition<Words>::from(geometry, plain);
  REQUIRE(bits.to_position(geometry, plain.rules()) == plain);
  for (const Colour colour : {Colour::White, Colour::Black}) {
    REQUIRE(bits.has_possible_chain(geometry, plain.rules(), colour) == plain.has_possible_chain(colour));
  }
  for (const Hole hole : plain.legal_holes()) {
    const Position expected = plain.after({hole});
    auto next = bits;
    next.play(geometry, plain.rules(), plain.board().index(hole));
    REQUIRE(next.links_by_colour == BitPosition<Words>::from(geometry, expected).links_by_colour);
    REQUIRE(next.has_chain(geometry, plain.to_move()) == expected.winner().has_value());
  }
}

TEST_CASE("bitboards play as the plain position does") {
  const Board board = GENERATE(Board{4, 4}, Board{8, 8}, Board{16, 4}, Board{5, 9}, Board{7, 7, true},
                               Board{11, 11}, Board{12, 12, true}, Board{24, 9});
  std::mt19937_64 random(board.area());
  with_word_count(board, [&]<int Words>(std::integral_constant<int, Words>) {
    const Geometry<Words> geometry(board);
    for (const Rules rules : testing::kAllRules) {
      for (int pegs = 0; pegs < board.area(); pegs += 1 + board.area() / 16) {
        compare_with_plain(geometry, testing::random_position(board, rules, pegs, random));
      }
    }
  });
}

}  // namespace
}  // namespace twixt
