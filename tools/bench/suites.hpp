// The sets of positions that `twixt bench` runs. They hold no answers.
#pragma once

#include <string>
#include <vector>

#include "solver/game/position.hpp"

namespace twixt::bench {

struct Case {
  std::string name;
  Position position;
  bool all_moves = false;  // the value of every first move of an empty board
};

struct SuiteOptions {
  std::optional<Rules> rules{};  // else all three in the quick suite, and `pp` in the others
  std::uint64_t seed = 1;        // for the random suites
  int count = 20;
};

std::vector<std::string> suite_names();  // the first is the default
// Each rule set's cases go from the easiest to the hardest, except in the random suites.
std::vector<Case> suite_cases(std::string_view suite, const SuiteOptions& options);

}  // namespace twixt::bench
