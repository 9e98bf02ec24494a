#include "tools/cli/solver_flags.hpp"

#include <algorithm>

#include "solver/checkpoint/checkpoint.hpp"
#include "solver/notation/text.hpp"
#include "tools/cli/book_flag.hpp"
#include "tools/cli/flags.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/tables_flag.hpp"

namespace twixt::cli {
namespace {

Solver make_solver_with(const Arguments& arguments, const ProverOptions& prover) {
  const SolverOptions options{
      .prover = prover, .oracle = open_tables(arguments), .books = open_books(arguments)};
  const std::optional<std::string> folder = arguments.text("--checkpoint");
  return Solver(folder ? with_checkpoint(options, *folder, checkpoint_notice) : options);
}

}  // namespace

Flags solver_flags() {
  return joined({search_flags(),
                 tables_flags(),
                 book_flags(),
                 guide_flags(),
                 {{"--checkpoint", "DIR", "Save proved work in this folder, and resume from it"}}});
}

ProverOptions sole_prover_options(const Arguments& arguments) {
  constexpr std::size_t kProgramMib = 44;  // code, libraries, weights, stacks and the unpacked templates
  ProverOptions options = prover_options(arguments);
  options.memory_mib -= std::min(kProgramMib, options.memory_mib / 2);
  return options;
}

Solver make_solver(const Arguments& arguments) {
  return make_solver_with(arguments, sole_prover_options(arguments));
}

Solver make_proving_solver(const Arguments& arguments) {
  ProverOptions options = sole_prover_options(arguments);
  options.keep_proofs = true;
  return make_solver_with(arguments, options);
}

void check_stores(const Arguments& arguments, const Position& position) {
  note_unfit_tables(arguments, position);
  note_unfit_books(arguments, position);
  const std::optional<std::string> folder = arguments.text("--checkpoint");
  if (folder && !arguments.has("--batch"))
    refuse_other_journals(*folder, {position.board(), position.rules()});
}

void checkpoint_notice(const std::string& text) { note("twixt: " + printable(text)); }

}  // namespace twixt::cli
