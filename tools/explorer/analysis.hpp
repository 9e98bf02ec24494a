// All that the page shows about a position, found in the order in which a watcher wants it: easy things
// first.
#pragma once

#include "solver/analysis/solve.hpp"

namespace twixt::explorer {

struct Analysis {
  Solution solution{};                      // with every legal hole; complete once every value is known
  std::optional<std::vector<Hole>> zone{};  // the vacant holes that the winner's proof needs
};

struct AnalysisRequest {
  bool distances = true;
  // Given what is known so far: soon after that changes, and twice a second in any case.
  std::function<void(const Analysis&)> on_news{};
};

Analysis analyse(Solver& solver, const Position& position, const AnalysisRequest& request,
                 const Limits& limits);

}  // namespace twixt::explorer
