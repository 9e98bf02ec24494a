// The record of a run's jobs, and what it says about a run with another number of workers.
#pragma once

#include <cstdint>
#include <istream>
#include <span>
#include <string>
#include <vector>

namespace twixt::cluster {

struct LoggedJob {
  std::uint64_t number = 0;  // from 1, in the order in which jobs ended
  std::uint64_t after = 0;   // the job whose end led to this one; 0 if there is none
  int worker = 0;
  int depth = 0;  // moves below the question
  std::uint64_t nodes = 0;
  double seconds = 0;              // the worker's processor time
  double coordinator_seconds = 0;  // rank 0's, since the job before
  std::string outcome{};           // answered, open or cancelled

  friend bool operator==(const LoggedJob&, const LoggedJob&) = default;
};

// Lines of tab-separated text, with their ends.
std::string job_log_header();
std::string job_log_line(const LoggedJob& job);

// Throws InputError, naming the line.
std::vector<LoggedJob> read_job_log(std::istream& input);

// The seconds that the jobs would take if each went to a free worker as soon as the one that led to it had
// ended, and the coordinator dealt with one report at a time.
double replay(std::span<const LoggedJob> jobs, int workers);

}  // namespace twixt::cluster
