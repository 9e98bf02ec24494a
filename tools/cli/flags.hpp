// The flags that several commands share, and what they mean.
#pragma once

#include "solver/notation/position_line.hpp"
#include "solver/search/options.hpp"
#include "tools/cli/command.hpp"

namespace twixt::cli {

Flags board_flags();     // --size, --rules, --open-edges
Flags position_flags();  // the board flags, --file, --ply
Flags batch_flags();     // --batch
Flags resource_flags();  // --threads, --memory, --time-limit
Flags search_flags();    // the resource flags, --without
Flags output_flags();    // --json, --quiet

// These throw InputError.
PositionDefaults position_defaults(const Arguments& arguments);
// Every core unless --threads says otherwise.
ProverOptions prover_options(const Arguments& arguments);

}  // namespace twixt::cli
