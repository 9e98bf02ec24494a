#include "tools/cli/solver_flags.hpp"

#include <algorithm>

#include "solver/checkpoint/checkpoint.hpp"
#include "solver/notation/text.hpp"
#include "tools/cli/flags.hpp"
#include "tools/cli/output.hpp"
#include "tools/table/tables_flag.hpp"

namespace twixt::cli {

Flags solver_flags() {
  return joined({search_flags(),
                 tables_flags(),
                 {{"--checkpoint", "DIR", "Save proved work in this folder, and resume from it"}}});
}

ProverOptions sole_prover_options(const Arguments& arguments) {
  constexpr std::size_t kProgramMib = 16;  // code, libraries, weights and stacks
  ProverOptions options = prover_options(arguments);
  options.memory_mib -= std::min(kProgramMib, options.memory_mib / 2);
  return options;
}

Solver make_solver(const Arguments& arguments) {
  const SolverOptions options{.prover = sole_prover_options(arguments), .oracle = open_tables(arguments)};
  const std::optional<std::string> folder = arguments.text("--checkpoint");
  return Solver(folder ? with_checkpoint(options, *folder, checkpoint_notice) : options);
}

void check_checkpoint_flag(const Arguments& arguments, const Position& position) {
  const std::optional<std::string> folder = arguments.text("--checkpoint");
  if (folder && !arguments.has("--batch"))
    refuse_other_journals(*folder, {position.board(), position.rules()});
}

void checkpoint_notice(const std::string& text) { note("twixt: " + printable(text)); }

}  // namespace twixt::cli
