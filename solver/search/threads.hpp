// Runs one question on as many threads as the options allow.
#pragma once

#include <deque>
#include <exception>
#include <thread>

#include "solver/search/visit.hpp"

namespace twixt::search {

template <int Words>
class Threads {
 public:
  using Ref = FactRef<Words>;

  explicit Threads(Knowledge<Words>& knowledge) : knowledge_(knowledge) {
    advisors_.emplace_back(knowledge.arena, knowledge.options);
  }

  Advisor<Words>& advisor() { return advisors_.front(); }

  Ref prove(const Node<Words>& node, const BitGoal& goal, Watch& watch) {
    // Most questions are answered sooner than threads can be started.
    constexpr std::uint64_t kNodesAlone = 2000;
    const std::size_t count = std::max(knowledge_.options.threads, 1);
    watch.check();
    Searcher<Words> first(knowledge_, watch, advisor(), true);
    Ref fact = first.run(node, goal, count == 1 ? UINT64_MAX : kNodesAlone, false);
    if (fact || watch.is_over()) return fact;

    while (advisors_.size() < count) advisors_.emplace_back(knowledge_.arena, knowledge_.options);
    std::vector<Outcome> outcomes(count);
    std::vector<std::jthread> helpers;
    try {
      for (std::size_t i = 1; i < count; ++i) {
        helpers.emplace_back([&, i] { outcomes[i] = share(node, goal, watch, i); });
      }
    } catch (const std::system_error&) {
      if (helpers.empty()) return first.run(node, goal, UINT64_MAX / 2, false);  // no thread to be had
    }
    outcomes[0] = share(node, goal, watch, 0);
    helpers.clear();
    for (const Outcome& outcome : outcomes) {
      if (outcome.error) std::rethrow_exception(outcome.error);
      if (outcome.fact) fact = outcome.fact;
    }
    return fact;
  }

 private:
  struct Outcome {
    Ref fact;
    std::exception_ptr error;
  };

  // A thread returns to the root now and then, to see what the others have settled above it. Its spells grow
  // slowly, so that it still finishes when the table is too small to remember the way down.
  Outcome share(const Node<Words>& node, const BitGoal& goal, Watch& watch, std::size_t number) {
    constexpr std::uint64_t kFirstSpell = 500;
    Outcome outcome;
    try {
      Searcher<Words> searcher(knowledge_, watch, advisors_[number], number == 0);
      while (!outcome.fact && !watch.is_over()) {
        outcome.fact = searcher.run(node, goal, kFirstSpell + searcher.nodes() / 256, true);
      }
    } catch (...) {
      outcome.error = std::current_exception();
    }
    watch.end();
    return outcome;
  }

  Knowledge<Words>& knowledge_;
  std::deque<Advisor<Words>> advisors_;
};

}  // namespace twixt::search
