#include "tools/cli/solver_flags.hpp"

#include "tools/cli/flags.hpp"
#include "tools/table/tables_flag.hpp"

namespace twixt::cli {

Flags solver_flags() { return joined({search_flags(), tables_flags()}); }

Solver make_solver(const Arguments& arguments) {
  return Solver({.prover = prover_options(arguments), .oracle = open_tables(arguments)});
}

}  // namespace twixt::cli
