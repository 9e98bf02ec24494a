// What a slice's record says about one position.
#pragma once

#include "tables/arena.hpp"
#include "tables/symbol.hpp"

namespace twixt::tables {

// What tells the positions of a slice apart: White's links, Black's links, and the occupied holes.
// Feature f is bit f % 64 of word f / 64.
using Features = std::array<std::uint64_t, 3>;
inline constexpr int kFeatureCount = 2 * kMaxLinks + kMaxHoles;

inline Features features_of(const Packed& position) {
  return {position.links[0], position.links[1], position.occupied()};
}

// Under `standard` the mover's own links do not matter, as they may all be changed.
inline Features key_of(const Arena& arena, Packed position, std::size_t mover) {
  if (arena.links_can_change()) position.links[mover] = 0;
  return features_of(position);
}

// `shared` is the slice's pegs in the shared holes.
inline Packed position_with(const Arena& arena, const std::array<Holes, 2>& shared,
                            const Features& features) {
  const Holes own = static_cast<Holes>(features[2]) & ~arena.shared();
  return {{shared[0] | (own & arena.side(0).usable), shared[1] | (own & arena.side(1).usable)},
          {features[0], features[1]}};
}

inline bool has_feature(const Features& features, unsigned feature) {
  return (features[feature / 64] >> feature % 64 & 1) != 0;
}

struct Entry {
  Features features{};
  Symbol symbol = kNotHeld;
};

// No game in an arena lasts longer than it has holes.
inline constexpr Symbol kLastSymbol = won_by(1, kMaxHoles);

}  // namespace twixt::tables
