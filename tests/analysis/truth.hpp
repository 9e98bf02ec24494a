// What the tests of the analysis take for the truth, and the positions that they ask about.
#pragma once

#include "solver/analysis/solve.hpp"
#include "solver/game/link_choices.hpp"
#include "solver/notation/position_line.hpp"
#include "solver/reference/reference.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/samples.hpp"

namespace twixt::testing {

// Positions that are easy enough for the reference search to solve their neighbours too. One solver answers
// them all, so it keeps changing boards and rule sets.
inline void for_easy_samples(int count, const std::function<void(Solver&, const Sample&)>& test,
                             const SolverOptions& options = {}) {
  constexpr auto kBoards = std::to_array<Board>({{5, 5}, {6, 5}, {6, 6}, {5, 5, true}, {6, 7}});
  Solver solver(options);
  for (const Rules rules : kAllRules) {
    std::mt19937_64 random = seeded_random(rules);
    for (const Board& board : kBoards) {
      for (const Sample& sample :
           solved_samples(board, rules, count / std::ssize(kBoards) + 1, 400, random)) {
        INFO(position_line(sample.position));
        test(solver, sample);
      }
    }
  }
}

// Unknown if it would take long.
inline reference::Answer truth_of(const Position& position) {
  return reference::solve_with_distance(position, 20'000);
}

// Lower is better for `mover`: a quick win, a slow one, a draw, a slow loss, a quick one.
inline std::pair<int, int> rank_of(const reference::Answer& answer, Colour mover) {
  if (answer.value == Value::Draw) return {1, 0};
  return answer.value == win_for(mover) ? std::pair(0, *answer.distance) : std::pair(2, -*answer.distance);
}

// With the best link choice. The distance does not count this peg.
inline reference::Answer truth_of(const Position& position, Hole hole) {
  std::optional<reference::Answer> best;
  for (const Move& move : link_choices(position, hole)) {
    const reference::Answer answer = truth_of(position.after(move));
    if (answer.value == Value::Unknown) return answer;
    if (!best || rank_of(answer, position.to_move()) < rank_of(*best, position.to_move())) best = answer;
  }
  return best.value();
}

inline bool allows(const reference::Answer& truth, Value value) {
  return truth.value == Value::Unknown || truth.value == value;
}

}  // namespace twixt::testing
