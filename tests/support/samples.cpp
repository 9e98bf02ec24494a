#include "tests/support/samples.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>
#include <utility>

#include "solver/reference/reference.hpp"

namespace twixt::testing {
namespace {

constexpr int kUsualPositions = kIsSanitized ? 50 : 600;

// Every open position of one game.
std::vector<Position> open_positions_of_a_game(const Board& board, Rules rules, std::mt19937_64& random) {
  constexpr int kTriesToAvoidTheEnd = 4;
  std::vector<Position> positions{Position(board, rules)};
  for (int tries = 0; tries < kTriesToAvoidTheEnd;) {
    Position next = positions.back().after(random_move(positions.back(), random));
    if (next.state() == State::Open) {
      positions.push_back(std::move(next));
    } else {
      ++tries;
    }
  }
  return positions;
}

}  // namespace

int setting(const char* variable, int usual) {
  const char* text = std::getenv(variable);
  return text == nullptr ? usual : std::stoi(text);
}

int sample_count(int share) { return std::max(1, setting("TWIXT_POSITIONS", kUsualPositions) / share); }

std::mt19937_64 seeded_random(Rules rules) {
  return std::mt19937_64(kAllRules.size() * setting("TWIXT_SEED", 1) + static_cast<unsigned>(rules));
}

std::vector<Sample> solved_samples(const Board& board, Rules rules, int count, std::uint64_t node_limit,
                                   std::mt19937_64& random) {
  // Most positions of a random game are decided by the next peg or two, and would test little.
  constexpr std::uint64_t kTrivialNodes = 4;
  std::vector<Sample> samples;
  while (std::cmp_less(samples.size(), count)) {
    std::vector<Position> game = open_positions_of_a_game(board, rules, random);
    std::ranges::reverse(game);
    for (const Position& later : game) {
      const Position position = random() % 5 == 0 ? loosened(later, random) : later;
      const reference::Answer answer = reference::solve(position, node_limit);
      if (answer.value == Value::Unknown) break;
      if (answer.nodes > kTrivialNodes || random() % 8 == 0)
        samples.push_back({position, answer.value, answer.nodes});
    }
  }
  // The last game's earliest positions stay, or a small sample would hold only easy ones.
  samples.erase(samples.begin(), samples.end() - count);
  return samples;
}

}  // namespace twixt::testing
