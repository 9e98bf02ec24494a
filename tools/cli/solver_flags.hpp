// The solver that a command's flags ask for.
#pragma once

#include "solver/analysis/solve.hpp"
#include "tools/cli/command.hpp"

namespace twixt::cli {

Flags solver_flags();  // the search flags, --tables, --checkpoint
Solver make_solver(const Arguments& arguments);

}  // namespace twixt::cli
