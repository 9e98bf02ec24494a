#include "tools/cli/commands.hpp"

namespace twixt::cli {

Command bench_command() { return {.name = "bench", .summary = "Not built yet"}; }

}  // namespace twixt::cli
