#include "tools/bench/suites.hpp"

#include <random>

#include "solver/notation/position_line.hpp"

namespace twixt::bench {
namespace {

struct Suite {
  std::string name;
  // Position lines without a rule set. An empty board stands for all its first moves.
  std::vector<std::string> lines{};
  std::optional<Board> random_board{};
};

std::vector<Suite> all_suites() {
  return {{"quick", {"4x4", "5x5", "6x6", "7x7", "8x8"}},
          {"9x9", {"9x9"}},
          {"10x10", {"10x10 d5", "10x10 e5", "10x10 c5"}},
          {"large", {"12x12 g6 g8 f8 e9", "11x11 e6"}},
          {.name = "random-9x9", .random_board = Board{9, 9}},
          {.name = "random-10x10", .random_board = Board{10, 10}}};
}

// The standard distributions differ between libraries, and a seed must mean the same everywhere.
Game random_opening(const Board& board, Rules rules, int pegs, std::mt19937_64& random) {
  Game game{Position(board, rules)};
  while (game.plies() < pegs) {
    const std::vector<Hole> holes = game.position.legal_holes();
    game.play({holes[random() % holes.size()]});
  }
  return game;
}

void add_cases(std::vector<Case>& cases, const Suite& suite, Rules rules, const SuiteOptions& options) {
  for (const std::string& line : suite.lines) {
    const Game game = parse_position_line(line, {.rules = rules});
    const bool all_moves = game.plies() == 0;
    cases.push_back({position_line(game) + (all_moves ? ", all first moves" : ""), game.position, all_moves});
  }
  std::mt19937_64 random(options.seed);
  for (int number = 0; suite.random_board && number < options.count; ++number) {
    const Game game = random_opening(*suite.random_board, rules, 2 + number % 7, random);
    cases.push_back({position_line(game), game.position});
  }
}

}  // namespace

std::vector<std::string> suite_names() {
  std::vector<std::string> names;
  for (const Suite& suite : all_suites()) names.push_back(suite.name);
  return names;
}

std::vector<Case> suite_cases(std::string_view suite, const SuiteOptions& options) {
  std::vector<Rules> rule_sets{options.rules.value_or(Rules::Pp)};
  if (!options.rules && suite == suite_names().front())
    rule_sets = {Rules::Pp, Rules::Standard, Rules::NoRemoval};
  std::vector<Case> cases;
  for (const Suite& known : all_suites()) {
    if (known.name != suite) continue;
    for (const Rules rules : rule_sets) add_cases(cases, known, rules, options);
  }
  return cases;
}

}  // namespace twixt::bench
