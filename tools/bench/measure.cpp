#include "tools/bench/measure.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "solver/analysis/distinct_moves.hpp"
#include "solver/analysis/solve.hpp"
#include "solver/notation/input_error.hpp"
#include "solver/notation/position_line.hpp"
#include "solver/reference/reference.hpp"
#include "solver/search/store/heap.hpp"

namespace twixt::bench {
namespace {

// Only Linux can forget a peak; elsewhere a case shows the largest so far.
void forget_peak_memory() {
  search::return_free_memory();
  std::ofstream("/proc/self/clear_refs") << "5";
}

double cpu_seconds_of_children() {
  rusage usage{};
  ::getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         1e-6 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

Measurement measured(const std::function<void(Measurement&)>& work) {
  forget_peak_memory();
  Measurement measurement;
  const Limits::Clock::time_point start = Limits::Clock::now();
  const double cpu_start = cpu_seconds();
  work(measurement);
  measurement.cpu_seconds = cpu_seconds() - cpu_start;
  measurement.seconds = std::chrono::duration<double>(Limits::Clock::now() - start).count();
  measurement.peak_mib = peak_memory_mib();
  return measurement;
}

}  // namespace

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double peak_memory_mib() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (double kib = 0; word == "VmHWM:" && status >> kib) return kib / 1024;
  }
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

bool Measurement::is_complete() const { return std::ranges::count(values, Value::Unknown) == 0; }

bool Measurement::contradicts(const Measurement& other) const {
  return !std::ranges::equal(values, other.values, [](Value a, Value b) {
    return a == b || a == Value::Unknown || b == Value::Unknown;
  });
}

Measurement measure_solver(const Case& bench_case, const ProverOptions& options, bool with_line,
                           const Limits& limits) {
  return measured([&](Measurement& result) {
    const Position& position = bench_case.position;
    Solver solver({.prover = options});
    std::vector<ProofHandle> proofs;
    const auto take = [&](const Outcome& outcome) {
      result.values.push_back(outcome.value());
      proofs.insert(proofs.end(), outcome.proofs.begin(), outcome.proofs.end());
    };
    if (bench_case.all_moves) {
      const Openings openings = solver.openings(position.board(), position.rules(), limits);
      std::ranges::for_each(openings.moves, take);
      result.nodes = openings.nodes;
    } else {
      const Solution solution = solver.solve(position, {.line = with_line}, limits);
      take(solution);
      result.nodes = solution.nodes;
    }
    if (proofs.empty()) return;
    solver.prover(position.board(), position.rules())->for_each_lemma(proofs, [&](const Lemma& /*lemma*/) {
      ++result.lemmas;
    });
  });
}

Measurement measure_program(const Case& bench_case, const std::string& program, const std::string& flags) {
  const std::string command =
      fmt::format("{} {} '{}' --json --quiet {} </dev/null", program,
                  bench_case.all_moves ? "openings" : "solve", position_line(bench_case.position), flags);
  const double cpu_start = cpu_seconds_of_children();
  nlohmann::ordered_json answer;
  if (FILE* output =
          ::popen(command.c_str(), "r")) {  // NOLINT(bugprone-command-processor): the user's own command
    answer = nlohmann::ordered_json::parse(output, nullptr, false);
    ::pclose(output);
  }
  try {
    Measurement result{.nodes = answer.at("nodes"),
                       .seconds = answer.at("seconds"),
                       .cpu_seconds = cpu_seconds_of_children() - cpu_start};
    if (!bench_case.all_moves) result.values = {value_named(answer.at("value").get<std::string>())};
    for (const auto& move : answer.value("moves", nlohmann::ordered_json::object()))
      result.values.push_back(value_named(move.at("value").get<std::string>()));
    return result;
  } catch (const nlohmann::json::exception&) {
    throw InputError(fmt::format("--against: '{}' gave no answer for {}", program, bench_case.name));
  }
}

Measurement measure_reference(const Case& bench_case, std::uint64_t node_limit, std::size_t memory_mib) {
  // It remembers each node as ten bitboards. Half of the memory is left to the program.
  const std::uint64_t node_bytes = 128 + 2 * bench_case.position.board().area();
  node_limit = std::min(node_limit, memory_mib / 2 * ((std::uint64_t{1} << 20U) / node_bytes));
  return measured([&](Measurement& result) {
    const auto value_of = [&](const Position& position) {
      const reference::Answer answer = reference::solve(position, node_limit - result.nodes);
      result.nodes += answer.nodes;
      return answer.value;
    };
    const Position& position = bench_case.position;
    if (!bench_case.all_moves) {
      result.values = {value_of(position)};
      return;
    }
    std::map<Hole, Value> values;
    const std::vector<Mirror> mirrors = symmetries_of(position);
    for (const Hole hole : distinct_holes(position, mirrors)) {
      const Value value = value_of(position.after({hole}));
      for (const Mirror mirror : mirrors) values[mirrored(position.board(), mirror, hole)] = value;
    }
    for (const auto& [hole, value] : values) result.values.push_back(value);
  });
}

}  // namespace twixt::bench
