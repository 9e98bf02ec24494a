// Rank 0 runs the command as `twixt` would, with a solver that asks the other ranks.
#include <csignal>
#include <cstdlib>
#include <ios>

#include "solver/analysis/distinct_moves.hpp"
#include "tools/cli/book_flag.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/flags.hpp"
#include "tools/cli/input.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/tables_flag.hpp"
#include "tools/cli/work.hpp"
#include "tools/mpi/coordinator.hpp"
#include "tools/mpi/mpi_channel.hpp"
#include "tools/mpi/replay_command.hpp"
#include "tools/mpi/table_team.hpp"
#include "tools/mpi/worker.hpp"
#include "tools/table/table_work.hpp"

namespace twixt::cli {
namespace {

std::vector<Position> distinct_openings(const Position& empty) {
  std::vector<Position> positions;
  for (const Hole hole : distinct_holes(empty, symmetries_of(empty)))
    positions.push_back(empty.after({hole}));
  return positions;
}

std::function<void(const cluster::LoggedJob&)> job_logger(const std::string& path) {
  // Written as the run goes, since a run that is killed is worth a record too.
  const auto file = std::make_shared<OpenFile>(path, OpenFile::Mode::Write);
  if (!file->try_lock()) throw FileError(path + " is in use by another run");
  file->truncate(0);
  file->write_at(0, cluster::job_log_header());
  return [file](const cluster::LoggedJob& job) { file->write_at(file->size(), cluster::job_log_line(job)); };
}

Solver cluster_solver(cluster::Channel& channel, const Arguments& arguments, bool is_openings) {
  constexpr std::int64_t kMostJobNodes = std::int64_t{1} << 40;
  cluster::ClusterOptions options{.prover = sole_prover_options(arguments),
                                  .job_nodes = arguments.integer("--job-nodes", 64, kMostJobNodes),
                                  .checkpoint = arguments.text("--checkpoint"),
                                  .notice = checkpoint_notice};
  if (channel.worker_count() == 0) {
    if (!arguments.has("--quiet")) note("twixt-mpi: one rank is no worker; start more with mpirun -n");
    return make_solver(arguments);
  }
  if (!arguments.has("--threads")) options.prover.threads = 1;
  if (is_openings) options.expected = distinct_openings(read_game(arguments).position);
  if (const auto path = arguments.text("--job-log")) options.on_job = job_logger(*path);
  options.on_signal = [] {
    if (!interrupted()) static_cast<void>(std::raise(SIGTERM));
  };
  options.oracle = open_tables(arguments);
  options.books = open_books(arguments);
  return cluster::coordinated_solver(channel, std::move(options));
}

Command for_a_cluster(Command command, const std::string& example) {
  for (Flag& flag : command.flags) {
    if (flag.name == "--threads") flag.help = "Threads for each worker (default: 1)";
    if (flag.name == "--memory") flag.help += ", for each rank";
  }
  // Only rank 0 reads certificates, and the workers do the searching.
  std::erase_if(command.flags, [](const Flag& flag) { return flag.name == "--guide"; });
  command.flags.push_back({"--job-nodes", "N", "Nodes after which a job reports back"});
  command.flags.push_back({"--job-log", "FILE", "Record each job's time, for twixt-mpi replay"});
  command.examples = {{"mpirun -n 9 twixt-mpi " + example, "Eight workers; the same command resumes."}};
  return command;
}

Command table_for_a_cluster(cluster::TableTeam& team) {
  Command build = table_build_command(std::bind_front(&cluster::TableTeam::lead, &team));
  for (Flag& flag : build.flags) {
    if (flag.name == "--threads") flag.help = "Threads for each rank (default: 1)";
    if (flag.name == "--memory") flag.help += ", for each rank";
  }
  build.run = [run = build.run](Arguments arguments) {
    arguments.flags.try_emplace("--threads", std::vector<std::string>{"1"});
    return run(arguments);
  };
  build.examples = {
      {"mpirun -n 8 twixt-mpi table build 6x5 pp --out 6x5-pp.twt", "The same bytes as from twixt."}};
  return {.name = "table", .summary = "Build a table on every rank", .subcommands = {build}};
}

Command twixt_mpi_program(cluster::Channel& channel, cluster::TableTeam& team) {
  const auto maker = [&channel](bool is_openings) -> SolverMaker {
    return [&channel, is_openings](const Arguments& arguments) {
      return cluster_solver(channel, arguments, is_openings);
    };
  };
  return {.name = "twixt-mpi",
          .summary = "twixt on a cluster: rank 0 coordinates, and the other ranks search",
          .subcommands = {for_a_cluster(solve_command(maker(false)), "solve 10x10 pp b5 --checkpoint run"),
                          for_a_cluster(openings_command(maker(true)), "openings 10x10 pp --checkpoint run"),
                          table_for_a_cluster(team), replay_command()}};
}

ExitCode run_rank(const std::vector<std::string>& words) {
  // A replay needs no other rank, so it is spared the start of MPI.
  if (!words.empty() && words.front() == "replay")
    return run_command_line({.name = "twixt-mpi", .summary = "", .subcommands = {replay_command()}}, words);
  ::setenv("NO_COLOR", "1", 1);  // mpirun gives each rank a terminal, wherever its own output goes
  cluster::MpiChannel channel;
  handle_signals();
  cluster::TableTeam team(channel, channel.rank());
  const bool builds_table = !words.empty() && words.front() == "table";
  if (channel.rank() == 0) {
    const ExitCode code = run_command_line(twixt_mpi_program(channel, team), words);
    const Work shutdown({}, "");  // so that a late signal does not cut it short
    builds_table ? team.leave() : cluster::stop_workers(channel);
    return code;
  }
  try {
    Work work({}, "");  // so that a signal is passed on, and rank 0 ends the run in good order
    builds_table ? team.leave(team.help(work.limits().stop)) : cluster::run_worker(channel, interrupted);
  } catch (const std::exception& error) {
    cluster::MpiChannel::abort(static_cast<int>(report_failure(error, false)));
  }
  return ExitCode::Answered;
}

}  // namespace
}  // namespace twixt::cli

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);  // lets std::cin read in blocks
  return static_cast<int>(twixt::cli::run_rank({argv + 1, argv + argc}));
}
