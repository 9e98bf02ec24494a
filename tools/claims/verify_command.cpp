#include "tools/cli/commands.hpp"

namespace twixt::cli {

Command verify_command() { return {.name = "verify", .summary = "Not built yet"}; }

}  // namespace twixt::cli
