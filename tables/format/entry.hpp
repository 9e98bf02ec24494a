// What a slice's record says about one position.
#pragma once

#include "tables/format/numbering.hpp"
#include "tables/symbol.hpp"

#include <string>
#include <string_view>

namespace twixt::tables {

// What tells the positions of a slice apart: White's links, Black's links, and the occupied holes.
// Feature f is bit f % 64 of word f / 64.
using Features = std::array<std::uint64_t, 3>;
inline constexpr int kFeatureCount = 2 * kMaxLinks + kMaxHoles;

inline Features features_of(const Packed& position) {
  return {position.links[0], position.links[1], position.occupied()};
}

// Under `standard` the mover's own links do not matter, as they may all be changed.
inline Features key_of(const Numbering& numbering, Packed position, std::size_t mover) {
  if (numbering.links_can_change()) position.links[mover] = 0;
  return features_of(position);
}

// `shared` is the slice's pegs in the shared holes.
inline Packed position_with(const Numbering& numbering, const std::array<Holes, 2>& shared,
                            const Features& features) {
  const Holes own = static_cast<Holes>(features[2]) & ~numbering.shared();
  return {{shared[0] | (own & numbering.side(0).usable), shared[1] | (own & numbering.side(1).usable)},
          {features[0], features[1]}};
}

// Quicker than `==`, which calls memcmp.
inline bool are_same(const Features& a, const Features& b) {
  return ((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2])) == 0;
}

inline bool has_feature(const Features& features, unsigned feature) {
  return (features[feature / 64] >> feature % 64 & 1) != 0;
}

struct Entry {
  Features features{};
  Symbol symbol = kNotHeld;
};

// No game in a numbering lasts longer than it has holes.
inline constexpr Symbol kLastSymbol = won_by(1, kMaxHoles);

// A slice as a sorted list, for sets of positions that no rule describes.
// By occupied holes, then Black's links, then White's.
inline bool precedes(const Features& a, const Features& b) {
  return a[2] != b[2] ? a[2] < b[2] : both({a[0], a[1]}) < both({b[0], b[1]});
}

void sort_entries(std::span<Entry> entries);
// kNotHeld if the sorted entries lack these features.
Symbol find_entry(std::span<const Entry> entries, const Features& features);

void write_list(std::span<const Entry> entries, std::string& record);
// These throw FormatError.
void read_list(std::string_view record, std::vector<Entry>& entries);
Symbol find_in_list(std::string_view record, const Features& features);

}  // namespace twixt::tables
