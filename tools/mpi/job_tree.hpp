// The top of the proofs under way, and which worker is where. It only decides where to search: what is
// answered, and which moves are live, it reads from the coordinator's prover.
#pragma once

#include <utility>

#include "tools/mpi/job_node.hpp"

namespace twixt::cluster {

class JobTree {
 public:
  JobTree(Prover& prover, int worker_count) : prover_(prover), places_(worker_count + 1) {}

  // The value of `position` will be asked for, so workers may start on it.
  void expect(const Position& position);
  // Makes `question` the one that comes first. The one before is dropped, unless it is expected.
  void focus_on(const Question& question);
  // False once the question, or a mirror image of it, is answered.
  [[nodiscard]] bool has_focus() const { return focus_ != nullptr; }

  struct Assignment {
    Question question;
    std::uint64_t after = 0;  // the job whose end led to this one; 0 if there is none
    int depth = 0;
    double cost = 0;  // the nodes spent on the question, and those that it seems to need yet
  };
  // For a worker without a job. Nothing if there is none to be had until another ends.
  std::optional<Assignment> assign(int worker);
  // Whether another worker would have come to the question that this one has.
  [[nodiscard]] bool is_wanted_from(int worker) const {
    return places_[worker] != nullptr && places_[worker]->is_wanted && !places_[worker]->is_split;
  }
  // The prover must have been given the job's lemmas.
  void finish(int worker, std::uint64_t job, const Report& report);

  // Drops all that the prover's patterns have made needless; `finish` only looks above its own job.
  void refresh();
  // The workers whose jobs were dropped since the last call.
  std::vector<int> take_cancelled() { return std::exchange(cancelled_, {}); }

 private:
  struct Root {
    std::unique_ptr<JobNode> node;
    bool is_expected = false;
    bool has_sequel = false;  // if the attacker fails, the other colour's chain is asked for
  };

  std::optional<Colour> winner_at(const JobNode& node);
  void update(JobNode& node);
  void update_all_below(JobNode& node);
  void update_root(const JobNode& node);
  void split(JobNode& node, const Report& report);
  void drop(JobNode& node);

  Prover& prover_;
  std::vector<Root> roots_;
  JobNode* focus_ = nullptr;
  std::vector<JobNode*> places_;  // by worker
  std::vector<int> cancelled_;
  std::uint64_t last_job_ = 0;
};

}  // namespace twixt::cluster
