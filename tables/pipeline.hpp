// Runs tasks on several threads and takes their results in order, so that no output depends on the threads.
#pragma once

#include "tables/job.hpp"

namespace twixt::tables {

// What is left of a task for the caller's thread.
using Finish = std::function<void()>;
using Worker = std::function<Finish(std::size_t task)>;

// Each thread makes one worker. `progress` is asked between tasks, and several times a second. Throws what a
// task throws, or Stopped.
void run_in_order(std::size_t tasks, const Job& job, const std::function<Worker()>& make_worker,
                  const std::function<Progress()>& progress);

}  // namespace twixt::tables
