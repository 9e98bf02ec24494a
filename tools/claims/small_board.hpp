// The positions that can follow one start on a small board, packed exactly into two words.
#pragma once

#include "solver/game/bit_position.hpp"

namespace twixt::claims {

using SmallPosition = BitPosition<1>;

// The turn is not stored. Nobody passes while both sides have a hole, so it follows from the pegs.
struct PackedPosition {
  std::uint64_t pegs = 0;  // White's in the low half
  std::uint64_t links = 0;

  friend auto operator<=>(const PackedPosition&, const PackedPosition&) = default;
};

class SmallBoard {
 public:
  static constexpr int kMostHoles = 32;
  static constexpr int kMostSlots = 64;
  // A position in each of the mirrors, starting with `None`. With fewer than four, the mirrors repeat.
  using Images = std::array<PackedPosition, 4>;

  // `mirrors` must leave the start as it is. Throws RuleError if the board has too many holes or slots.
  SmallBoard(const Position& start, std::span<const Mirror> mirrors);

  [[nodiscard]] const Geometry<1>& geometry() const { return geometry_; }
  [[nodiscard]] Images images(const SmallPosition& position) const;
  // A side with no hole has passed.
  [[nodiscard]] SmallPosition unpack(const PackedPosition& packed) const;

 private:
  Geometry<1> geometry_;
  Colour mover_at_even_counts_;
  std::vector<int> holes_;  // by their bits in a packed position
  std::vector<Slot> slots_;
  std::vector<std::array<std::uint64_t, 4>> hole_bits_;  // in each mirror
  std::vector<std::array<std::uint64_t, 4>> slot_bits_;
};

}  // namespace twixt::claims
