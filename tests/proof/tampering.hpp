// Seeded ways to spoil a certificate while keeping it well formed.
#pragma once

#include <random>

#include "tests/proof/draft.hpp"

namespace twixt::testing {

// One to three changes to the lemmas, the position, the rule set or the value.
Draft mutant_of(Draft certificate, std::mt19937_64& random);

void drop_condition(Pattern& pattern, std::mt19937_64& random);

// Bytes changed, added, repeated or cut.
std::string damaged(std::string bytes, std::mt19937_64& random);

// A position that the lemma speaks of, in which most of what it leaves open goes against the winner.
// Empty if this try led to none.
std::optional<Position> position_fitting(const Draft& certificate, const Lemma& lemma,
                                         std::mt19937_64& random);

}  // namespace twixt::testing
