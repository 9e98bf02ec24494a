// --checkpoint and twixt checkpoint, as a user runs them, with the accidents that users have.
#include <sys/resource.h>

#include <csignal>
#include <random>

#include "solver/checkpoint/restore.hpp"
#include "tests/checkpoint/runs.hpp"

namespace twixt::testing {
namespace {

// Each run is killed at a random moment, up to `most_delay` after it has saved something new.
void check_killed_runs(const std::string& size, int kills, std::chrono::microseconds most_delay) {
  const ScratchFolder folder;
  const Words openings{"openings", size, "pp", "--json", "--quiet", "--threads", "1"};
  const Words command = openings + Words{"--checkpoint", folder.file("run"), "--proof", folder.file("proof")};
  const std::string journal = folder.file("run/" + size + "-pp.journal");
  std::mt19937_64 random(1);
  for (int kill = 0; kill < kills; ++kill) {
    const std::uintmax_t before = size_of_file(journal);
    Program run("twixt", command);
    await([&] { return size_of_file(journal) > before || size_of_file(folder.file("proof")) > 0; });
    std::this_thread::sleep_for(std::chrono::microseconds(random() % most_delay.count()));
    run.signal(SIGKILL);
    run.finish();
  }
  const Finished last = run_twixt(command);
  REQUIRE(last.exit_code == 0);
  CHECK(values_in(last.out) == values_in(run_twixt(openings).out));
  require_certified_openings(last.out, folder.file("proof"));
}

TEST_CASE("a run that is killed again and again ends as an unbroken one does") {
  check_killed_runs("7x7", 8, std::chrono::microseconds(500));
}

TEST_CASE("so does a run on 10x10", "[.slow]") {
  check_killed_runs("10x10", 20, std::chrono::milliseconds(100));
}

// Files of this process, and of those that it starts meanwhile, cannot grow past a size.
class FullDisk {
 public:
  explicit FullDisk(rlim_t bytes) {
    ::getrlimit(RLIMIT_FSIZE, &old_);
    const rlimit limit{bytes, old_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &limit);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() {
    ::setrlimit(RLIMIT_FSIZE, &old_);
    static_cast<void>(std::signal(SIGXFSZ, old_handler_));
  }

 private:
  rlimit old_{};
  void (*old_handler_)(int) = std::signal(SIGXFSZ, [](int) {});
};

TEST_CASE("a run on a full disk says so and goes on, and the next resumes from what was saved") {
  const ScratchFolder folder;
  const Words command{"openings", "7x7", "pp", "--json", "--checkpoint", folder.file("run")};
  const Finished cramped = [&] {
    const FullDisk disk(1000);
    return run_twixt(command);
  }();
  CHECK(cramped.exit_code == 0);
  CHECK(mentions(cramped.err, "new work waits in memory"));
  CHECK(mentions(cramped.err, "not saved"));
  const Finished cleared = run_twixt(command + Words{"--proof", folder.file("proof")});
  CHECK(values_in(cleared.out) == values_in(cramped.out));
  require_certified_openings(cleared.out, folder.file("proof"));
}

TEST_CASE("a journal catches up when the disk is cleared") {
  const ScratchFolder folder;
  Words notices;
  Journal journal(folder.file("journal"), {{6, 6}},
                  [&](const std::string& text) { notices.push_back(text); });
  {
    const FullDisk disk(journal.bytes() + 5);
    journal.append({0, {Lemma{}}});
    journal.append({1, {Lemma{}}});
  }
  CHECK(journal.lemma_count() == 0);
  journal.append({2});
  CHECK(Journal(folder.file("journal"), {}).lemma_count() == 2);
  REQUIRE(notices.size() == 2);
  CHECK(mentions(notices[1], "up to date again"));
}

TEST_CASE("a signal saves and exits 3, and until then the folder is taken") {
  const int signal = GENERATE(SIGINT, SIGTERM);
  const ScratchFolder folder;
  const Words checkpoint{"--checkpoint", folder.file("run"), "--json", "--threads", "1"};
  Program run("twixt", Words{"solve", "--batch", "-"} + checkpoint);
  run.write("7x7 pp c4\n20x20 pp\n");
  await([&] { return size_of_file(folder.file("run/20x20-pp.journal")) > 0; });
  const Finished second = run_twixt(Words{"solve", "7x7 pp c4"} + checkpoint);
  CHECK(second.exit_code == 2);
  CHECK(mentions(second.err, "in use by another run"));
  run.signal(signal);
  const Finished stopped = run.finish();
  CHECK(stopped.exit_code == 3);
  CHECK(values_in(stopped.out).at(1) == "unknown");
  CHECK(Journal(folder.file("run/7x7-pp.journal"), {}).lemma_count() > 0);
  CHECK(values_in(run_twixt(Words{"solve", "7x7 pp c4"} + checkpoint).out).at(0) ==
        values_in(stopped.out).at(0));
}

TEST_CASE("the folder of another board or rule set is refused and left alone") {
  const ScratchFolder folder;
  const std::string run = folder.file("run");
  REQUIRE(run_twixt({"solve", "6x6 pp", "--checkpoint", run}).exit_code == 0);
  REQUIRE(run_twixt({"solve", "5x5 pp", "--checkpoint", folder.file("other")}).exit_code == 0);
  for (const Words& command :
       {Words{"solve", "6x6 standard", "--checkpoint", run},
        Words{"solve", "6x6 pp open", "--checkpoint", run}, Words{"openings", "7x7 pp", "--checkpoint", run},
        Words{"checkpoint", "merge", folder.file("other"), "--out", run}}) {
    const Finished refused = run_twixt(command);
    CHECK(refused.exit_code == 2);
    CHECK(mentions(refused.err, "another board or rule set"));
  }
  CHECK(std::distance(std::filesystem::directory_iterator(run), {}) == 2);
  CHECK(run_twixt({"solve", "6x6 pp", "--checkpoint", run + "/lock"}).exit_code == 2);
  CHECK(run_twixt({"solve", "6x6 pp", "--checkpoint", ""}).exit_code == 2);
  CHECK(run_twixt({"checkpoint", "info", folder.file("missing")}).exit_code == 2);
}

TEST_CASE("merged journals hold the work of each run") {
  const ScratchFolder folder;
  const Words moves{"c4", "d3"};
  for (const std::string& move : moves)
    run_twixt({"solve", "8x8 pp", move, "--checkpoint", folder.file(move)});
  const Finished merged = run_twixt(
      {"checkpoint", "merge", folder.file("c4"), folder.file("d3"), "--out", folder.file("both"), "--json"});
  REQUIRE(merged.exit_code == 0);
  CHECK(merged.out == run_twixt({"checkpoint", "info", folder.file("both"), "--json"}).out);
  const Journal journal(folder.file("both/8x8-pp.journal"), {});
  for (const std::string& move : moves) {
    const Game game = parse_position_line("8x8 pp " + move);
    Solver solver({.prover = {.keep_proofs = true}});
    restore_proofs(journal, *solver.prover(journal.kind().board, Rules::Pp), journal.lemma_count(), {});
    const Solution solution = solver.solve(game.position, {.line = false}, {.nodes = 1});
    REQUIRE(solution.is_complete);
    CHECK(proved_values(encode_certificate(certificate_of(game, solution))).size() == 1);
  }
}

}  // namespace
}  // namespace twixt::testing
