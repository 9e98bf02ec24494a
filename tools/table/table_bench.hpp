// The figures of `twixt bench --suite tables`.
#pragma once

#include "tools/cli/command.hpp"

namespace twixt::cli {

// Builds the 5x5 `pp` table in a temporary folder, and prints its build time, memory, size and probe times.
// Reads --json, --quiet, --threads and --memory; and --size and --rules, if given, choose another table.
// The memory is the peak of the whole process, so run this before anything larger.
ExitCode run_table_bench(const Arguments& arguments);

}  // namespace twixt::cli
