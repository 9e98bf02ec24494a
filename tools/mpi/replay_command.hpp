// `twixt-mpi replay`.
#pragma once

#include "tools/cli/command.hpp"

namespace twixt::cli {

Command replay_command();

}  // namespace twixt::cli
