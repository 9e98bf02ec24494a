#include "tools/table/table_bench.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <ctime>

#include "tables/build.hpp"
#include "tables/walk.hpp"
#include "tables/work_folder.hpp"
#include "tools/cli/flags.hpp"
#include "tools/cli/output.hpp"
#include "tools/table/table_work.hpp"

namespace twixt::cli {
namespace {

double table_bench_cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double table_bench_peak_mib() {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

// Drawn evenly from the table, and mirrored in turn.
std::vector<tables::Row> table_bench_sample(const tables::Table& table, const tables::Job& job) {
  std::vector<tables::Row> rows;
  tables::walk_table(table, {.sample = 100'000}, job, [&](const tables::Row& row) {
    rows.push_back({mirrored(row.position, static_cast<Mirror>(rows.size() % 4)), row.ply, row.answer});
  });
  return rows;
}

// Processor time, of a second pass over the positions.
double probe_microseconds(const std::filesystem::path& path, std::size_t cache_bytes,
                          const std::vector<tables::Row>& rows) {
  const tables::Table table(path, cache_bytes);
  double start = 0;
  for (int pass = 0; pass < 2; ++pass) {
    start = table_bench_cpu_seconds();
    for (const tables::Row& row : rows) {
      if (table.look_up(row.position).value != row.answer.value) table.file().fail("mirror images disagree");
    }
  }
  return 1e6 * (table_bench_cpu_seconds() - start) / static_cast<double>(rows.size());
}

}  // namespace

ExitCode run_table_bench(const Arguments& arguments) {
  const PositionDefaults defaults = position_defaults(arguments);
  const Position root(defaults.board.value_or(Board{5, 5}), defaults.rules.value_or(Rules::Pp));
  Work work(arguments, "tables");
  tables::Job job = table_job(arguments, work);
  const tables::WorkFolder folder({}, {}, false);
  const std::filesystem::path path = folder.file("bench", 0);
  try {
    const double cpu_before = table_bench_cpu_seconds();
    tables::build_table(root, path, {}, job);
    const double seconds = work.seconds();
    const double cpu_seconds = table_bench_cpu_seconds() - cpu_before;
    const double mib = table_bench_peak_mib();
    const tables::Table table(path);
    const std::vector<tables::Row> rows = table_bench_sample(table, job);
    const double warm = probe_microseconds(path, tables::kDefaultCacheBytes, rows);
    const double capped = probe_microseconds(path, std::size_t{256} << 10, rows);
    if (arguments.has("--json")) {
      print_json(Json::object()
                     .set("suite", "tables")
                     .set("size", name(root.board()))
                     .set("rules", name(root.rules()))
                     .set("threads", job.threads)
                     .set("positions", table.counts().positions())
                     .set("build_seconds", seconds)
                     .set("build_cpu_seconds", cpu_seconds)
                     .set("build_memory_mib", mib)
                     .set("bytes", table.file().size())
                     .set("bits_per_position", bits_per_position(table))
                     .set("probe_warm_microseconds", warm)
                     .set("probe_256_kib_microseconds", capped));
    } else {
      print(table_text(table) +
            fmt::format("{:<11}{:.2f} s on {} threads, {:.2f} s of processor time, {:.0f} MiB\n", "Build",
                        seconds, job.threads, cpu_seconds, mib) +
            fmt::format("{:<11}{:.2f} microseconds with a warm cache, {:.2f} with 256 KiB\n", "Probe", warm,
                        capped));
    }
  } catch (const tables::Stopped&) {
    return ExitCode::LimitReached;
  }
  return ExitCode::Answered;
}

}  // namespace twixt::cli
