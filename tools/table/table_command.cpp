#include "tools/cli/commands.hpp"

namespace twixt::cli {

Command table_command() { return {.name = "table", .summary = "Not built yet"}; }

}  // namespace twixt::cli
