#include "tools/cli/commands.hpp"

namespace twixt::cli {

Command serve_command() { return {.name = "serve", .summary = "Not built yet"}; }

}  // namespace twixt::cli
