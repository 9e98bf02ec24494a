// The solver that a command's flags ask for.
#pragma once

#include "solver/analysis/solve.hpp"
#include "tools/cli/command.hpp"

namespace twixt::cli {

Flags solver_flags();  // the search flags, --tables, --book, --guide, --checkpoint
// The flags' options for a process that holds one solver: --memory is less what the program itself takes.
ProverOptions sole_prover_options(const Arguments& arguments);
// Its --checkpoint folder gets a journal for each board and rule set that it is asked about.
Solver make_solver(const Arguments& arguments);
// The same, but it keeps its proofs even without --proof.
Solver make_proving_solver(const Arguments& arguments);

// `make_solver`, or something that stands in for it.
using SolverMaker = std::function<Solver(const Arguments&)>;

// Notes --tables or a --book of another board, and throws if --checkpoint names the folder of another.
void check_stores(const Arguments& arguments, const Position& position);

// Tells the user about a journal, even with --quiet.
void checkpoint_notice(const std::string& text);

}  // namespace twixt::cli
