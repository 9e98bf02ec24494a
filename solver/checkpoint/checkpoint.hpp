// Makes a solver keep a journal, and resume from it.
#pragma once

#include "solver/analysis/solve.hpp"
#include "solver/checkpoint/folder.hpp"
#include "solver/checkpoint/restore.hpp"

namespace twixt {

// Gives a new prover, made with `options`, what the journal holds. The caller ends the adoption.
Restored resume(const Journal& journal, Prover& prover, const ProverOptions& options, const Limits& limits,
                const Notice& notice);

// Appends what the prover has proved since the last call. Call it once before searching, too.
void save_progress(Prover& prover, Journal& journal);

// `options`, with an asker that saves what is proved to `folder`. A solver made from them holds the folder's
// lock. Throws FileError, here or from the solver's members.
SolverOptions with_checkpoint(SolverOptions options, const std::filesystem::path& folder, Notice notice);

}  // namespace twixt
