// Rank 0: answers a solver's questions by giving the workers jobs.
#pragma once

#include "solver/analysis/solve.hpp"
#include "solver/checkpoint/journal.hpp"
#include "tools/mpi/channel.hpp"
#include "tools/mpi/job_log.hpp"

namespace twixt::cluster {

struct ClusterOptions {
  ProverOptions prover{};  // for each worker; the coordinator's prover has the same memory and `keep_proofs`
  std::shared_ptr<const Oracle> oracle{};
  std::shared_ptr<const Books> books{};      // for rank 0
  std::optional<std::uint64_t> job_nodes{};  // the bound on a job; by default it grows with its cost
  std::optional<std::filesystem::path> checkpoint{};
  std::vector<Position> expected{};  // whose values will all be asked for, in this order
  Notice notice = [](const std::string&) {};
  std::function<void(const LoggedJob&)> on_job{};
  std::function<void()> on_signal{};  // a worker was told to stop
};

// A solver whose questions go to the workers, of which there must be one at least. Its nodes are those of all
// ranks. Jobs may still be running between its calls. Throws FileError if the checkpoint folder cannot be
// had.
Solver coordinated_solver(Channel& channel, ClusterOptions options);

// Ends every worker's `run_worker`, whatever it is doing.
void stop_workers(Channel& channel);

}  // namespace twixt::cluster
