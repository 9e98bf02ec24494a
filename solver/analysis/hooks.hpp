// The two places where a solver can be given help: stored answers, and another way of asking a question.
#pragma once

#include <functional>

#include "solver/search/prover.hpp"

namespace twixt {

struct StoredAnswer {
  Value value = Value::Unknown;
  std::optional<int> distance{};  // if it is stored and someone wins
};

// Answers that were worked out before, such as tables.
class Oracle {
 public:
  virtual ~Oracle() = default;

  // May be given a position of any board and rule set. The value is unknown if it is not held.
  [[nodiscard]] virtual StoredAnswer look_up(const Position& position) const = 0;
};

// Who wins `goal` from `position`; with a `hole`, if the mover must place that peg, with the best links.
struct Question {
  Position position;
  Goal goal;
  std::optional<Hole> hole{};
};

// Puts the question to the prover.
Verdict ask_prover(Prover& prover, const Question& question, const Limits& limits);

// Stands in for `ask_prover`, for instance to keep a journal or to share the work. It may be asked the same
// question again with a larger node limit.
using Asker = std::function<Verdict(Prover&, const Question&, const Limits&)>;

}  // namespace twixt
