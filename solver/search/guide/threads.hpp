// Runs one question on as many threads as the options allow.
#pragma once

#include <deque>
#include <exception>
#include <thread>

#include "solver/search/guide/visit.hpp"

namespace twixt::search {

template <int Words>
class Threads {
 public:
  using Ref = LemmaRef<Words>;

  explicit Threads(Knowledge<Words>& knowledge) : knowledge_(knowledge) {
    if (knowledge.options.techniques.experience)
      experience_ =
          std::make_unique<Experience<Words>>(knowledge.arena.board(), knowledge.options.memory_mib);
    advisors_.emplace_back(knowledge.arena, knowledge.options, experience_.get());
  }

  Advisor<Words>& advisor() { return advisors_.front(); }

  [[nodiscard]] std::uint64_t helper_nodes() const { return helper_nodes_; }

  // True for the callbacks of a search.
  [[nodiscard]] bool is_searching() const { return !search_.expired(); }

  Ref prove(const Node<Words>& node, const BitGoal& goal, Watch& watch) {
    const auto search = std::make_shared<bool>();
    search_ = search;
    const std::size_t count = knowledge_.thread_count();
    watch.check();
    Searcher<Words> first(knowledge_, watch, advisor(), true);
    Ref lemma = first.run(node, goal, count == 1 ? UINT64_MAX : knowledge_.options.nodes_alone, false);
    if (lemma || watch.is_over()) return lemma;

    while (advisors_.size() < count)
      advisors_.emplace_back(knowledge_.arena, knowledge_.options, experience_.get());
    std::vector<Outcome> outcomes(count);
    std::atomic<std::size_t> started = 0;
    std::vector<std::jthread> helpers;
    try {
      for (std::size_t i = 1; i < count; ++i) {
        helpers.emplace_back([&, i] {
          ++started;
          outcomes[i] = share(node, goal, watch, i);
        });
      }
    } catch (const std::system_error&) {
      if (helpers.empty()) return first.run(node, goal, UINT64_MAX / 2, false);  // no thread to be had
    }
    // On a busy machine a short question could otherwise end before any helper has had a core.
    while (started < helpers.size()) std::this_thread::yield();
    outcomes[0] = share(node, goal, watch, 0);
    helpers.clear();
    for (const Outcome& outcome : outcomes) {
      if (outcome.error) std::rethrow_exception(outcome.error);
      if (outcome.lemma) lemma = outcome.lemma;
      if (&outcome != outcomes.data()) helper_nodes_ += outcome.nodes;
    }
    return lemma;
  }

 private:
  struct Outcome {
    Ref lemma;
    std::uint64_t nodes = 0;
    std::exception_ptr error;
  };

  // A thread returns to the root now and then, to see what the others have settled above it. Its node budgets
  // grow slowly, so that it still finishes when the table is too small to remember the way down.
  Outcome share(const Node<Words>& node, const BitGoal& goal, Watch& watch, std::size_t number) {
    constexpr std::uint64_t kFirstBudget = 500;
    Outcome outcome;
    try {
      Searcher<Words> searcher(knowledge_, watch, advisors_[number], number == 0);
      while (!outcome.lemma && !watch.is_over()) {
        outcome.lemma = searcher.run(node, goal, kFirstBudget + searcher.nodes() / 256, true);
      }
      outcome.nodes = searcher.nodes();
    } catch (...) {
      outcome.error = std::current_exception();
    }
    watch.end();
    return outcome;
  }

  Knowledge<Words>& knowledge_;
  std::unique_ptr<Experience<Words>> experience_;
  std::deque<Advisor<Words>> advisors_;
  std::uint64_t helper_nodes_ = 0;
  std::weak_ptr<bool> search_;
};

}  // namespace twixt::search
