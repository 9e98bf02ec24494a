// One thread's depth-first proof-number search, with the numbers of plan.hpp. It only chooses where to look;
// Reasoner draws the conclusions.
#pragma once

#include "solver/search/guide/advisor.hpp"
#include "solver/search/guide/prospects.hpp"
#include "solver/search/limits.hpp"
#include "solver/search/store/lookup.hpp"

namespace twixt::search {

// Counts the nodes of one question across threads, and says when to stop.
class Watch {
 public:
  Watch(const Limits& limits, std::atomic<std::uint64_t>& nodes)
      : limits_(limits), nodes_(nodes), first_node_(nodes.load()), last_report_(Limits::Clock::now()) {}

  [[nodiscard]] std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed) - first_node_; }
  [[nodiscard]] std::uint64_t nodes_in_all() const { return nodes_.load(std::memory_order_relaxed); }
  [[nodiscard]] bool is_over() const { return over_.load(std::memory_order_relaxed); }
  void end() { over_.store(true, std::memory_order_relaxed); }

  void add(std::uint64_t nodes) {
    nodes_.fetch_add(nodes, std::memory_order_relaxed);
    limits_.spend(nodes);
  }

  void check() {
    if (limits_.expired() || (limits_.nodes && nodes() >= *limits_.nodes)) end();
  }

  // Only for the thread that asked the question.
  void report() {
    if (!limits_.on_progress || Limits::Clock::now() < last_report_ + limits_.progress_interval) return;
    limits_.on_progress(nodes_.load(std::memory_order_relaxed));
    last_report_ = Limits::Clock::now();
  }

 private:
  const Limits& limits_;
  std::atomic<std::uint64_t>& nodes_;
  std::uint64_t first_node_;
  Limits::Clock::time_point last_report_;
  std::atomic<bool> over_ = false;
};

template <int Words>
struct Result {
  LemmaRef<Words> lemma;  // if the question is answered
  Estimate estimate{};    // if it is not
};

// How the search came to a question.
template <int Words>
struct Arrival {
  Trail trail{};
  const MustPlaySet<Words>* siblings = nullptr;  // the moves of the node before, unless a split came between
  int splits = 0;                                // since the last move
};

template <int Words>
class Searcher {
 public:
  using Ref = LemmaRef<Words>;

  Searcher(Knowledge<Words>& knowledge, Watch& watch, Advisor<Words>& advisor, bool is_first)
      : knowledge_(knowledge), watch_(watch), advisor_(advisor), lookup_(knowledge), is_first_(is_first) {}

  // Searches until the question is answered, the watch ends it, or about `nodes` have been searched.
  Ref run(const Node<Words>& node, const BitGoal& goal, std::uint64_t nodes, bool with_others) {
    last_node_ = nodes_ + std::min(nodes, UINT64_MAX / 2);
    with_others_ = with_others;
    pass_ = knowledge_.pass();
    Ref lemma = visit(node, goal, {}).lemma;
    pass_.unlock();
    watch_.add(nodes_ - counted_);
    counted_ = nodes_;
    return lemma;
  }

  // Searches until the question is answered or a threshold is crossed.
  Result<Words> visit(const Node<Words>& node, const BitGoal& goal, const Thresholds& thresholds,
                      const Arrival<Words>& arrival = {});

  [[nodiscard]] bool must_return() const { return watch_.is_over() || nodes_ >= last_node_; }
  [[nodiscard]] bool with_others() const { return with_others_; }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
  [[nodiscard]] Knowledge<Words>& knowledge() const { return knowledge_; }
  [[nodiscard]] Advisor<Words>& advisor() const { return advisor_; }
  [[nodiscard]] const Lookup<Words>& lookup() const { return lookup_; }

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
    knowledge_.open_library_after(watch_.nodes_in_all());
    const bool is_due = knowledge_.needs_thinning(watch_.nodes_in_all());
    if (!is_due && knowledge_.has_room()) return;
    pass_.unlock();
    if (is_due) knowledge_.thin(watch_.nodes_in_all());
    if (!knowledge_.make_room()) watch_.end();
    pass_.lock();
  }

  Knowledge<Words>& knowledge_;
  Watch& watch_;
  Advisor<Words>& advisor_;
  Lookup<Words> lookup_;
  std::shared_lock<std::shared_mutex> pass_;
  bool is_first_;
  bool with_others_ = false;
  std::uint64_t nodes_ = 0;
  std::uint64_t counted_ = 0;
  std::uint64_t last_node_ = 0;
};

}  // namespace twixt::search
