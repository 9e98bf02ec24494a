// The figures of `twixt bench --suite tables`.
#pragma once

#include "tools/cli/command.hpp"

namespace twixt::cli {

// Builds the 5x5 `pp` table in a temporary folder, and prints its build time, memory, size and probe times.
// Then it times the solver on 6x6 with an opening table, unless --size chooses another board for the first
// part. It also reads --rules, --json, --quiet, --threads and --memory. The memory is the peak of the whole
// process, so run this before anything larger.
ExitCode run_table_bench(const Arguments& arguments);

}  // namespace twixt::cli
