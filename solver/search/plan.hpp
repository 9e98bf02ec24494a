// The estimates that steer the search at one node.
#pragma once

#include <array>
#include <cstdint>

namespace twixt::search {

inline constexpr float kEndless = 1e30F;
// A limit passed down exceeds the present effort by this factor, so that rounding cannot stall the search.
inline constexpr float kLeastGrowth = 1.01F;

// Proof and disproof numbers, as guesses at the nodes needed to show that the mover wins or loses.
struct Effort {
  float win = kEndless;
  float loss = kEndless;
  float chance = 0;  // that the mover wins
};

struct RankedHole {
  std::int16_t hole = 0;
  std::uint16_t rarity = 0;  // minus the log of the model's belief in the move, in units of kRarityUnit
};
inline constexpr float kRarityUnit = 1.0F / 256;

// A peg at which the waiting side's connection might be split in two.
struct Split {
  std::int16_t peg = 0;
  float effort = kEndless;  // for both parts; endless if there is no such peg or a part has failed
  float spent = 0;          // nodes
};

struct Plan {
  static constexpr std::size_t kHoles = 10;
  static constexpr std::size_t kSplits = 2;

  Effort at_first{};  // before any move was searched
  std::array<Split, kSplits> splits{};
  std::array<RankedHole, kHoles> holes{};  // the best that were live, best first
  std::uint8_t hole_count = 0;
  bool is_made = false;
};

}  // namespace twixt::search
#include <cstdlib>
#define TUNE(name, value)                                                                \
  ([] {                                                                                  \
    static const float v = std::getenv(#name) ? std::atof(std::getenv(#name)) : (value); \
    return v;                                                                            \
  }())
