// Gives a prover what a journal holds. Each function stops early once `limits` have expired.
#pragma once

#include "solver/checkpoint/journal.hpp"
#include "solver/search/prover.hpp"

namespace twixt {

// The patterns alone. Any journal fits, since the prover forgets the cheapest as it always does.
void restore_patterns(const Journal& journal, Prover& prover, const Limits& limits);

// How many lemmas a prover can hold with their proofs, and still have room to search.
std::uint64_t lemmas_that_fit(const Board& board, std::size_t memory_mib);

struct Restored {
  std::uint64_t least_nodes = 0;  // patterns that took fewer were left out
  std::uint64_t lemmas = 0;       // that were adopted
};

// The costliest patterns whose proofs have at most `most_lemmas` lemmas together, with those proofs. The
// caller ends the adoption.
Restored restore_proofs(const Journal& journal, Prover& prover, std::uint64_t most_lemmas,
                        const Limits& limits);

}  // namespace twixt
