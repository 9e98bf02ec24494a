#include "tools/mpi/job_log.hpp"

#include <sstream>

#include "solver/notation/input_error.hpp"
#include "tests/support/catch.hpp"

namespace twixt::cluster {
namespace {

// A job of 1 s leads to three of 2 s, and the first of those to one of 4 s.
std::vector<LoggedJob> branching_jobs(double coordinator_seconds) {
  std::vector<LoggedJob> jobs;
  for (const auto& [after, seconds] : {std::pair(0U, 1.0), {1, 2}, {1, 2}, {1, 2}, {2, 4}})
    jobs.push_back({jobs.size() + 1, after, 1, 0, 100, seconds, coordinator_seconds, "open"});
  return jobs;
}

TEST_CASE("a replay is bound by the workers, the longest chain of jobs, and the coordinator") {
  CHECK(replay({}, 4) == 0);
  CHECK(replay(branching_jobs(0), 1) == 11);
  CHECK(replay(branching_jobs(0), 2) == 7);
  CHECK(replay(branching_jobs(0), 1024) == 7);
  CHECK(replay(branching_jobs(0.5), 1) == 13.5);
  CHECK(replay(branching_jobs(10), 1024) == 53);
}

TEST_CASE("a job log reads back, and a bad line is named") {
  std::string text = job_log_header();
  for (const LoggedJob& job : branching_jobs(0.25)) text += job_log_line(job);
  const auto read = [](const std::string& log) {
    std::istringstream input(log);
    return read_job_log(input);
  };
  CHECK(read(text) == branching_jobs(0.25));
  CHECK(read("# twixt-mpi job log, version 1\r\n1\t0\t1\t0\t100\t1.0\t0.25\topen\r\n").at(0) ==
        branching_jobs(0.25)[0]);
  CHECK_THROWS_WITH(read(text + "6\t5\t1\n"), "line 8: a job needs seven numbers and an outcome");
  CHECK_THROWS_AS(read(text + "6 6 1 0 1 1 1 open\n"), InputError);
  CHECK_THROWS_AS(read("8x8 pp\n"), InputError);
}

}  // namespace
}  // namespace twixt::cluster
