// One thread's depth-first proof-number search, with the numbers of plan.hpp. It only chooses where to look;
// Reasoner draws the conclusions.
#pragma once

#include "solver/search/advisor.hpp"
#include "solver/search/prospects.hpp"
#include "solver/search/recall.hpp"
#include "solver/search/watch.hpp"

namespace twixt::search {

template <int Words>
struct Result {
  FactRef<Words> fact;  // if the question is answered
  Estimate estimate{};  // if it is not
};

template <int Words>
class Searcher {
 public:
  using Ref = FactRef<Words>;

  Searcher(Knowledge<Words>& knowledge, Watch& watch, Advisor<Words>& advisor, bool is_first)
      : knowledge_(knowledge), watch_(watch), advisor_(advisor), recall_(knowledge), is_first_(is_first) {}

  // Searches until the question is answered, the watch ends it, or about `nodes` have been searched.
  Ref run(const Node<Words>& node, const BitGoal& goal, std::uint64_t nodes, bool with_others) {
    last_node_ = nodes_ + std::min(nodes, UINT64_MAX / 2);
    with_others_ = with_others;
    Ref fact = visit(node, goal, {}).fact;
    watch_.add(nodes_ - counted_);
    counted_ = nodes_;
    return fact;
  }

  // Searches until the question is answered or the leash is strained.
  // `splits` is the number of splits that led to this question with no move between them.
  Result<Words> visit(const Node<Words>& node, const BitGoal& goal, const Leash& leash, int splits = 0);

  [[nodiscard]] bool must_return() const { return watch_.is_over() || nodes_ >= last_node_; }
  [[nodiscard]] bool with_others() const { return with_others_; }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
  [[nodiscard]] Knowledge<Words>& knowledge() const { return knowledge_; }
  [[nodiscard]] Advisor<Words>& advisor() const { return advisor_; }
  [[nodiscard]] const Recall<Words>& recall() const { return recall_; }

  // For work that is slow without adding nodes.
  void check_limits() {
    watch_.check();
    if (is_first_) watch_.report();
  }

 private:
  void count_node() {
    constexpr std::uint64_t kNodesPerCheck = 64;
    if (++nodes_ - counted_ < kNodesPerCheck) return;
    watch_.add(nodes_ - counted_);
    counted_ = nodes_;
    check_limits();
    if (!knowledge_.make_room()) watch_.end();
  }

  Knowledge<Words>& knowledge_;
  Watch& watch_;
  Advisor<Words>& advisor_;
  Recall<Words> recall_;
  bool is_first_;
  bool with_others_ = false;
  std::uint64_t nodes_ = 0;
  std::uint64_t counted_ = 0;
  std::uint64_t last_node_ = 0;
};

}  // namespace twixt::search
