// Seeded positions with the reference search's value.
#pragma once

#include <vector>

#include "tests/support/random_position.hpp"

namespace twixt::testing {

// Sanitizers make a test ten times as slow, so it then takes fewer and easier positions.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool kIsSanitized = true;
#else
inline constexpr bool kIsSanitized = false;
#endif

struct Sample {
  Position position;
  Value value = Value::Unknown;
  std::uint64_t reference_nodes = 0;
};

// The number in an environment variable, or `usual` if it is not set.
int setting(const char* variable, int usual);

// TWIXT_POSITIONS divided by `share`: how many positions a test takes under each rule set.
int sample_count(int share = 1);
// From TWIXT_SEED.
std::mt19937_64 seeded_random(Rules rules);

// Positions of random games, each game from its end back to the earliest that the reference search can solve
// in `node_limit` nodes. One in five is a set-up with links missing.
std::vector<Sample> solved_samples(const Board& board, Rules rules, int count, std::uint64_t node_limit,
                                   std::mt19937_64& random);

}  // namespace twixt::testing
