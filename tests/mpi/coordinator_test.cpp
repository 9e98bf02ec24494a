// A coordinator with workers must agree with one process. Jobs are tiny, so that small positions are split.
#include <algorithm>

#include "tests/checkpoint/runs.hpp"
#include "tests/mpi/thread_cluster.hpp"
#include "tests/support/random_position.hpp"

namespace twixt::testing {
namespace {

constexpr std::uint64_t kTinyJob = 64;

Words values_of_moves(const std::vector<MoveOutcome>& moves) {
  Words values;
  for (const MoveOutcome& move : moves) values.emplace_back(name(move.value()));
  return values;
}

TEST_CASE("workers give the values, lines and certificates of one process") {
  const char* wanted = std::getenv("TWIXT_POSITIONS");
  const int count = wanted != nullptr ? std::stoi(wanted) : 6;
  std::mt19937_64 random(11);
  int jobs = 0;
  for (const Rules rules : kAllRules) {
    for (int i = 0; i < count; ++i) {
      const Game game(random_position({7, 6 + i % 2}, rules, i % 6, random));
      INFO(position_line(game) << ", number " << i);
      const bool keep_proofs = i % 3 == 0;
      const Request request{.all_moves = i % 6 >= 3};
      const ScratchFolder folder;
      cluster::ClusterOptions options{.prover = {.keep_proofs = keep_proofs}, .job_nodes = kTinyJob};
      if (i % 4 != 0) options.checkpoint = folder.path();
      options.on_job = [&](const cluster::LoggedJob&) { ++jobs; };
      const Solution expected = Solver().solve(game.position, request);
      ThreadCluster workers(1 + static_cast<int>(random() % 5));
      const Solution found = workers.solver(options).solve(game.position, request);
      REQUIRE(found.value() == expected.value());
      REQUIRE(values_of_moves(found.moves) == values_of_moves(expected.moves));
      require_sound_line(game.position, found);
      if (keep_proofs)
        REQUIRE(proved_values(encode_certificate(certificate_of(game, found))).size() ==
                1 + found.moves.size());
    }
  }
  CHECK(jobs > count);
}

TEST_CASE("one hard position is split among all workers, and needless jobs are cancelled") {
  std::vector<cluster::LoggedJob> jobs;
  std::atomic<bool> stop = false;
  const auto has_job = [&](auto condition) { return std::ranges::any_of(jobs, condition); };
  const auto shows_all = [&] {
    return has_job([](const auto& job) { return job.depth >= 2; }) &&
           has_job([](const auto& job) { return job.outcome == "cancelled"; }) &&
           has_job([](const auto& job) { return job.worker == 8; });
  };
  ThreadCluster workers(8);
  Solver solver = workers.solver({.job_nodes = kTinyJob, .on_job = [&](const cluster::LoggedJob& job) {
                                    jobs.push_back(job);
                                    stop = shows_all();
                                  }});
  solver.value(parse_position_line("12x12 pp b6").position, {.stop = &stop});
  CHECK(shows_all());
  CHECK(std::ranges::all_of(
      jobs, [](const auto& job) { return job.after < job.number && job.nodes < 4 * kTinyJob; }));
}

TEST_CASE("jobs grow with the cost of their question") {
  constexpr std::uint64_t kLargeJob = 1000;
  std::vector<std::uint64_t> sizes;
  std::atomic<bool> stop = false;
  ThreadCluster workers(1);
  Solver solver = workers.solver({.on_job = [&](const cluster::LoggedJob& job) {
    sizes.push_back(job.nodes);
    stop = job.nodes > kLargeJob || sizes.size() > 30;
  }});
  solver.value(parse_position_line("16x16 pp c8").position, {.stop = &stop});
  CHECK(sizes.front() < 700);
  CHECK(sizes.back() > kLargeJob);
}

TEST_CASE("a cluster that stops at a limit resumes, even with other workers and a certificate") {
  const ScratchFolder folder;
  const Game game = parse_position_line("8x8 standard c4");
  const Value value = Solver().value(game.position);
  Solution last;
  for (int leg = 0; !last.is_complete || !last.prover; ++leg) {
    ThreadCluster workers(1 + leg % 3);
    last =
        workers
            .solver(
                {.prover = {.keep_proofs = leg % 2 == 1}, .job_nodes = kTinyJob, .checkpoint = folder.path()})
            .solve(game.position, {.line = false}, {.nodes = 200 << leg});
    REQUIRE(last.possible.has(value));
  }
  CHECK(proved_values(encode_certificate(certificate_of(game, last))) == Words{std::string(name(value))});
}

TEST_CASE("workers follow a solver from board to board, and start on expected positions") {
  const Position empty({7, 7}, Rules::Pp);
  std::vector<Position> expected;
  for (const Hole hole : empty.legal_holes()) expected.push_back(empty.after({hole}));
  ThreadCluster workers(3);
  Solver solver = workers.solver({.job_nodes = kTinyJob, .expected = expected});
  Solver alone;
  CHECK(values_of_moves(solver.openings(empty.board(), Rules::Pp).moves) ==
        values_of_moves(alone.openings(empty.board(), Rules::Pp).moves));
  CHECK(solver.value(Position({16, 16}, Rules::Pp), {.nodes = 300}) == Value::Unknown);
  for (const char* line : {"7x7 no-removal c3", "7x6 pp", "7x7 no-removal d2"}) {
    const Position position = parse_position_line(line).position;
    CHECK(solver.value(position) == alone.value(position));
  }
}

}  // namespace
}  // namespace twixt::testing
