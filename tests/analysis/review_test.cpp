// The review of a whole game.
#include "solver/analysis/review.hpp"

#include <algorithm>

#include "tests/analysis/truth.hpp"

namespace twixt::testing {
namespace {

Game random_whole_game(const Board& board, Rules rules, bool with_swap, std::mt19937_64& random) {
  Game game{Position(board, rules)};
  while (!game.position.legal_holes().empty()) {
    game.play(random_move(game.position, random));
    if (with_swap && game.plies() == 1) game.play_swap();
  }
  return game;
}

int merit_for(Colour colour, Value value) {
  return value == Value::Draw ? 0 : value == win_for(colour) ? 1 : -1;
}

// The review draws conclusions from one ply about the next; here each position is solved by itself.
void check_review(const Game& game, const Review& review, Solver& solver) {
  const std::vector<Position> positions = game.positions();
  REQUIRE(review.plies.size() == positions.size());
  Value before = Value::Unknown;
  for (int ply = 0; ply <= game.plies(); ++ply) {
    INFO("ply " << ply);
    const PlyReview& found = review.plies[ply];
    const Value value = solver.value(positions[ply]);
    REQUIRE(found.possible.has(value));
    const bool was_choice = ply > 0 && game.move_at(ply) && positions[ply - 1].state() == State::Open;
    const Colour mover = positions[std::max(ply - 1, 0)].to_move();
    const bool is_mistake = was_choice && merit_for(mover, value) < merit_for(mover, before);
    if (found.threw_away) REQUIRE(is_mistake);
    if (review.is_complete() && is_mistake) {
      REQUIRE(found.threw_away == before);
      REQUIRE(solver.value(positions[ply - 1].after(found.better.value())) == before);
    }
    before = value;
  }
}

TEST_CASE("a review finds each value, each mistake and a better move") {
  Solver checker;
  for (const Rules rules : kAllRules) {
    std::mt19937_64 random = seeded_random(rules);
    for (int count = 0; count < sample_count(40); ++count) {
      const int side = 5 + count % 2;
      const Game game = random_whole_game({side, side}, rules, count % 3 == 0, random);
      INFO(position_line(game));
      Solver solver;
      const Review partial = review_game(solver, game, {.nodes = 3});
      check_review(game, partial, checker);
      const Review review = review_game(solver, game);
      REQUIRE(review.is_complete());
      REQUIRE(review.closing_plies_proved() == game.plies());
      check_review(game, review, checker);
    }
  }
}

TEST_CASE("a review that is out of reach proves no closing move") {
  Solver solver;
  const Review review = review_game(solver, parse_position_line("24x24 pp l12 m10 h8"), {.nodes = 10});
  REQUIRE(review.closing_plies_proved() == 0);
  REQUIRE_FALSE(review.is_complete());
}

}  // namespace
}  // namespace twixt::testing
