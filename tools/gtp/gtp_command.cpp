#include "tools/cli/commands.hpp"

namespace twixt::cli {

Command gtp_command() { return {.name = "gtp", .summary = "Not built yet"}; }

}  // namespace twixt::cli
