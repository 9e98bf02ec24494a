// What one case of the benchmark costs.
#pragma once

#include "solver/search/limits.hpp"
#include "solver/search/options.hpp"
#include "tools/bench/suites.hpp"

namespace twixt::bench {

// Of the whole process, so far.
double cpu_seconds();
double peak_memory_mib();

struct Measurement {
  std::vector<Value> values{};  // of the position, or of each first move in reading order
  std::uint64_t nodes = 0;
  double seconds = 0;
  double cpu_seconds = 0;    // of all threads, user and system
  double peak_mib = 0;       // resident, of the whole process
  std::uint64_t lemmas = 0;  // of the proofs, if they were kept

  [[nodiscard]] bool is_complete() const;
  // Whether both know some value and differ on it.
  [[nodiscard]] bool contradicts(const Measurement& other) const;
};

// With a new solver, whose making and freeing are part of the time.
Measurement measure_solver(const Case& bench_case, const ProverOptions& options, bool with_line,
                           const Limits& limits);
// By `solve` or `openings` of another `twixt`, for which `program` is a shell command. Its memory is not
// measured. Throws InputError if it gives no answer.
Measurement measure_program(const Case& bench_case, const std::string& program, const std::string& flags);
// `node_limit` is for the whole case, and is cut to what fits in the memory. First moves that mirror each
// other are searched once.
Measurement measure_reference(const Case& bench_case, std::uint64_t node_limit, std::size_t memory_mib);

}  // namespace twixt::bench
