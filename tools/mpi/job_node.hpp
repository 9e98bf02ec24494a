// One question in the top of a proof, and where among its moves a worker is of most use.
#pragma once

#include "tools/mpi/messages.hpp"

namespace twixt::cluster {

struct JobNode {
  explicit JobNode(Question asked, JobNode* above = nullptr) : question(std::move(asked)), parent(above) {}

  Question question;
  JobNode* parent;
  Move move{};       // from the parent
  double share = 1;  // the model's belief in that move

  // A node is searched whole, by one worker at a time, until it is split into the moves that are still live.
  bool is_split = false;
  std::vector<std::unique_ptr<JobNode>> children{};  // most promising first
  const JobNode* favourite = nullptr;                // the child that was last chosen

  Outlook outlook{};
  std::uint64_t nodes = 0;     // spent here and below
  int workers = 0;             // here and below
  int last_worker = 0;         // whose table knows it best; 0 if there is none
  bool is_wanted = false;      // a second worker would have come, so it is split if its job fails
  std::uint64_t last_job = 0;  // the latest to end here or below
  // What the coordinator may spend on seeing that it is answered.
  std::uint64_t own_nodes = 0;

  // Until a move is searched, the outlook of the node above stands in for it.
  void guess_outlook();
  // Works out the outlook of a split node from those of its children.
  void back_up();
  // The node, here or below, at which `worker` should search. Null if all are taken; they are then wanted.
  JobNode* place_for(int worker);
};

}  // namespace twixt::cluster
