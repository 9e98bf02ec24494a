#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "tools/bench/measure.hpp"
#include "tools/bench/table_bench.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/flags.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/work.hpp"

namespace twixt::cli {
namespace {

using bench::Measurement;

constexpr std::int64_t kUsualReferenceNodes = 300'000;

struct BenchRow {
  std::string name;
  Measurement solver;
  std::optional<Measurement> reference{};  // if it finished
  std::optional<Measurement> other{};      // the program of --against
};

// Quick cases would measure the start of a process. One that a limit ended counts with the time that it had,
// so where only the other program ran out, the mean is too low.
class SpeedUp {
 public:
  void add(const Measurement& own, const Measurement& other) {
    if (other.cpu_seconds < 1 || (!own.is_complete() && !other.is_complete())) return;
    logs_ += std::log(other.cpu_seconds / own.cpu_seconds);
    ++cases_;
  }
  [[nodiscard]] int cases() const { return cases_; }
  [[nodiscard]] std::optional<double> mean() const {
    return cases_ > 0 ? std::optional(std::exp(logs_ / cases_)) : std::nullopt;
  }

 private:
  double logs_ = 0;
  int cases_ = 0;
};

// "white", or for many moves "white 12, draw 4".
std::string bench_values_text(const std::vector<Value>& values) {
  if (values.size() == 1) return std::string(name(values.front()));
  std::vector<std::string> counts;
  for (const Value value : {Value::White, Value::Black, Value::Draw, Value::Unknown}) {
    if (const auto count = std::ranges::count(values, value))
      counts.push_back(fmt::format("{} {}", name(value), count));
  }
  return fmt::format("{}", fmt::join(counts, ", "));
}

Json bench_cost_json(const Json& json, const Measurement& cost) {
  return merged(json, {{"nodes", cost.nodes},
                       {"seconds", cost.seconds},
                       {"cpu_seconds", cost.cpu_seconds},
                       {"peak_mib", cost.peak_mib}});
}

Json bench_row_json(const BenchRow& row) {
  Json counts = Json::object();
  for (const Value value : {Value::White, Value::Black, Value::Draw, Value::Unknown})
    counts[name(value)] = std::ranges::count(row.solver.values, value);
  Json json =
      merged(bench_cost_json({{"case", row.name}, {"values", counts}}, row.solver),
             {{"reference", row.reference ? bench_cost_json(Json::object(), *row.reference) : Json()}});
  if (row.solver.lemmas > 0) json["lemmas"] = row.solver.lemmas;
  if (row.other) {
    json["against"] = {{"nodes", row.other->nodes},
                       {"cpu_seconds", row.other->cpu_seconds},
                       {"complete", row.other->is_complete()}};
  }
  return json;
}

void print_bench_columns(std::size_t name_width, const std::array<std::string, 8>& cells) {
  const std::string line =
      fmt::format("{:<{}} {:>12} {:>8} {:>8} {:>6} {:>12} {:>8}  {}", cells[0], name_width, cells[1],
                  cells[2], cells[3], cells[4], cells[5], cells[6], cells[7]);
  print_line(line.substr(0, line.find_last_not_of(' ') + 1));
}

void print_bench_row(std::size_t name_width, const BenchRow& row) {
  const auto time = [](double seconds) { return fmt::format("{:.3f}", seconds); };
  const Measurement& cost = row.solver;
  std::string values = bench_values_text(cost.values);
  if (cost.lemmas > 0)
    values += fmt::format("; {:.1f} nodes a lemma",
                          static_cast<double>(cost.nodes) / static_cast<double>(cost.lemmas));
  std::array<std::string, 2> beside{"-", "-"};
  if (row.reference) beside = {grouped(row.reference->nodes), time(row.reference->seconds)};
  if (row.other)
    beside = {grouped(row.other->nodes),
              (row.other->is_complete() ? "" : ">") + time(row.other->cpu_seconds)};
  print_bench_columns(name_width, {row.name, grouped(cost.nodes), time(cost.seconds), time(cost.cpu_seconds),
                                   fmt::format("{:.0f}", cost.peak_mib), beside[0], beside[1], values});
}

void add_to_total(Measurement& total, const Measurement& part) {
  total.values.insert(total.values.end(), part.values.begin(), part.values.end());
  total.nodes += part.nodes;
  total.lemmas += part.lemmas;
  total.seconds += part.seconds;
  total.cpu_seconds += part.cpu_seconds;
  total.peak_mib = std::max(total.peak_mib, part.peak_mib);
}

// With a deadline the first moves take turns, and threads race, so only a plain run has a signature.
void print_bench_total(const Arguments& arguments, const std::string& suite, std::size_t name_width,
                       const Measurement& total, const SpeedUp& speed_up, int threads) {
  const bool repeats =
      threads == 1 && !arguments.has("--time-limit") && total.is_complete() && !interrupted();
  if (arguments.has("--json")) {
    Json json = bench_cost_json({{"suite", suite}, {"threads", threads}}, total);
    if (arguments.has("--lemmas")) json["lemmas"] = total.lemmas;
    if (arguments.has("--against"))
      json["against"] = {{"cases", speed_up.cases()}, {"times_faster", speed_up.mean()}};
    print_json(merged(json, {{"signature", repeats ? Json(total.nodes) : Json()}}));
    return;
  }
  print_bench_row(name_width, {"total", total});
  if (const std::optional<double> mean = speed_up.mean()) {
    print_line(fmt::format(
        "Times faster: {:.2f}, the geometric mean of the {} that took the other program over a second.",
        *mean, speed_up.cases()));
  }
  print_line(repeats ? fmt::format("Signature: {}", total.nodes)
                     : "No signature: that takes a whole run on one thread, without a time limit.");
}

std::vector<bench::Case> chosen_bench_cases(const Arguments& arguments, const std::string& suite) {
  bench::SuiteOptions options{position_defaults(arguments).rules};
  if (const auto seed = arguments.integer("--seed", 0, 1'000'000'000)) options.seed = *seed;
  if (const auto count = arguments.integer("--count", 1, 100'000)) options.count = static_cast<int>(*count);
  return bench::suite_cases(suite, options);
}

ExitCode disagree(std::string_view who, const bench::Case& bench_case) {
  note(fmt::format("twixt: the {} disagrees on {}", who, bench_case.name));
  return ExitCode::CheckFailed;
}

std::string flags_for_other_program(const Arguments& arguments, const ProverOptions& options) {
  const auto seconds = arguments.seconds("--time-limit");
  return fmt::format("--threads {} --memory {}{}", options.threads, options.memory_mib,
                     seconds ? fmt::format(" --time-limit {:.3f}", *seconds) : "");
}

ExitCode run_bench(const Arguments& arguments) {
  const std::string suite = arguments.text("--suite").value_or(bench::suite_names().front());
  if (suite == "tables") return run_table_bench(arguments);
  if (arguments.has("--size"))
    throw InputError("--size is for --suite tables; the other suites have their own");
  const std::vector<bench::Case> cases = chosen_bench_cases(arguments, suite);
  const auto reference_nodes =
      arguments.integer("--reference", 0, 100'000'000).value_or(kUsualReferenceNodes);
  ProverOptions options = prover_options(arguments);
  if (!arguments.has("--threads")) options.threads = 1;
  options.keep_proofs = arguments.has("--lemmas");
  const std::optional<std::string> other = arguments.text("--against");
  const Work whole_run(arguments, suite);  // so that Ctrl-C between two cases still gives the total
  std::size_t width = 0;
  for (const bench::Case& bench_case : cases) width = std::max(width, bench_case.name.size());
  if (!arguments.has("--json")) {
    print_bench_columns(width, {"case", "nodes", "seconds", "CPU s", "MiB",
                                other ? "its nodes" : "ref. nodes", other ? "its CPU" : "ref. s", "values"});
  }

  ExitCode code = ExitCode::Answered;
  Measurement total;
  SpeedUp speed_up;
  std::set<Rules> beyond_reference;
  for (const bench::Case& bench_case : cases) {
    if (interrupted()) break;
    Work work(arguments, bench_case.name);
    // The other program cannot be told to leave out the main line.
    BenchRow row{bench_case.name,
                 bench::measure_solver(bench_case, options, other.has_value(), work.limits())};
    if (other && !interrupted()) {
      row.other = bench::measure_program(bench_case, *other, flags_for_other_program(arguments, options));
      speed_up.add(row.solver, *row.other);
    } else if (!interrupted() && !beyond_reference.contains(bench_case.position.rules()) &&
               row.solver.is_complete()) {
      const Measurement reference = bench::measure_reference(bench_case, reference_nodes, options.memory_mib);
      if (reference.is_complete()) row.reference = reference;
      if (!reference.is_complete()) beyond_reference.insert(bench_case.position.rules());
      if (reference.contradicts(row.solver)) code = disagree("reference search", bench_case);
    }
    if (row.other && row.other->contradicts(row.solver)) code = disagree("other program", bench_case);
    arguments.has("--json") ? print_json(bench_row_json(row)) : print_bench_row(width, row);
    add_to_total(total, row.solver);
  }
  print_bench_total(arguments, suite, width, total, speed_up, options.threads);
  return total.is_complete() && !interrupted() ? code : combined(code, ExitCode::LimitReached);
}

}  // namespace

Command bench_command() {
  std::vector<std::string> suites = bench::suite_names();
  suites.emplace_back("tables");
  Flags flags =
      joined({{{"--suite", "SUITE", "What to run (default: quick)", suites},
               {"--size", "SIZE", "The board of the tables suite (default: 5)"},
               {"--rules",
                "RULES",
                "Only this rule set (default: all in quick, else pp)",
                {"standard", "pp", "no-removal"}},
               {"--count", "N",
                fmt::format("Positions in a random suite (default: {})", bench::SuiteOptions{}.count)},
               {"--seed", "N", "Chooses the positions of a random suite (default: 1)"},
               {"--lemmas", "", "Keep the proofs, and count their lemmas"},
               {"--against", "PROGRAM", "Time another build of twixt on the same cases"},
               {"--reference", "NODES",
                fmt::format("The reference search's limit for a case (default: {})", kUsualReferenceNodes)}},
              search_flags(),
              output_flags()});
  for (Flag& flag : flags) {
    if (flag.name == "--threads") flag.help = "Threads to use (default: 1, and every core for tables)";
    if (flag.name == "--time-limit") flag.help = "Give up after this long, for each case";
  }
  return {.name = "bench",
          .summary = "Measure nodes, time and memory on graded sets of positions",
          .flags = flags,
          .examples = {{"twixt bench", "All first moves up to 8x8, under each rule set."},
                       {"twixt bench --rules pp --without symmetry", "What one technique is worth."},
                       {"twixt bench --suite random-9x9 --seed 7 --json", "New positions, for a script."}},
          .run = run_bench};
}

}  // namespace twixt::cli
