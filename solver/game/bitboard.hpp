// Sets of holes and of links as bits. Hole (column, row) is bit row * width + column, with no padding, so
// that 8x8 fills exactly one word.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <iterator>
#include <type_traits>

#include "solver/game/board.hpp"

namespace twixt {

template <int Words>
struct Bitboard {
  static constexpr int kBits = 64 * Words;

  std::array<std::uint64_t, Words> words{};

  static Bitboard single(int bit) {
    Bitboard result;
    for (int i = 0; i < Words; ++i) result.words[i] = word_of(bit) == i ? mask_of(bit) : 0;
    return result;
  }

  [[nodiscard]] bool test(int bit) const { return (words[word_of(bit)] & mask_of(bit)) != 0; }
  void set(int bit) { words[word_of(bit)] |= mask_of(bit); }
  void reset(int bit) { words[word_of(bit)] &= ~mask_of(bit); }

  [[nodiscard]] bool any() const {
    std::uint64_t all = 0;
    for (const std::uint64_t word : words) all |= word;
    return all != 0;
  }
  [[nodiscard]] bool none() const { return !any(); }
  [[nodiscard]] bool meets(const Bitboard& other) const { return (*this & other).any(); }
  [[nodiscard]] bool within(const Bitboard& other) const { return (*this - other).none(); }

  [[nodiscard]] int count() const {
    int total = 0;
    for (const std::uint64_t word : words) total += std::popcount(word);
    return total;
  }

  // The lowest bit of a set that is not empty.
  [[nodiscard]] int first() const {
    for (int i = 0; i < Words - 1; ++i) {
      if (words[i] != 0) return 64 * i + std::countr_zero(words[i]);
    }
    return 64 * (Words - 1) + std::countr_zero(words[Words - 1]);
  }

  Bitboard& operator|=(const Bitboard& other) {
    for (int i = 0; i < Words; ++i) words[i] |= other.words[i];
    return *this;
  }
  Bitboard& operator&=(const Bitboard& other) {
    for (int i = 0; i < Words; ++i) words[i] &= other.words[i];
    return *this;
  }
  Bitboard& operator^=(const Bitboard& other) {
    for (int i = 0; i < Words; ++i) words[i] ^= other.words[i];
    return *this;
  }
  // Set difference.
  Bitboard& operator-=(const Bitboard& other) {
    for (int i = 0; i < Words; ++i) words[i] &= ~other.words[i];
    return *this;
  }
  friend Bitboard operator|(Bitboard a, const Bitboard& b) { return a |= b; }
  friend Bitboard operator&(Bitboard a, const Bitboard& b) { return a &= b; }
  friend Bitboard operator^(Bitboard a, const Bitboard& b) { return a ^= b; }
  friend Bitboard operator-(Bitboard a, const Bitboard& b) { return a -= b; }
  friend bool operator==(const Bitboard& a, const Bitboard& b) { return (a ^ b).none(); }

  // Shifts are by 1 to 63 bits, which covers every knight's move on a board that can be solved.
  Bitboard operator<<(int shift) const {
    Bitboard result;
    result.words[0] = words[0] << shift;
    for (int i = 1; i < Words; ++i) result.words[i] = words[i] << shift | words[i - 1] >> (64 - shift);
    return result;
  }
  Bitboard operator>>(int shift) const {
    Bitboard result;
    for (int i = 0; i < Words - 1; ++i) result.words[i] = words[i] >> shift | words[i + 1] << (64 - shift);
    result.words[Words - 1] = words[Words - 1] >> shift;
    return result;
  }

  // `for (int hole : holes)` visits the bits of a copy, lowest first.
  struct Iterator;
  [[nodiscard]] Iterator begin() const { return Iterator(*this); }
  [[nodiscard]] std::default_sentinel_t end() const { return {}; }

 private:
  static int word_of(int bit) { return Words == 1 ? 0 : bit >> 6; }
  static std::uint64_t mask_of(int bit) { return std::uint64_t{1} << (bit & 63); }
};

template <int Words>
struct Bitboard<Words>::Iterator {
  explicit Iterator(const Bitboard& set) : words_(set.words) {
    for (int i = 0; i < Words; ++i) waiting_ |= (words_[i] != 0 ? 1U : 0U) << i;
  }

  int operator*() const { return 64 * word() + std::countr_zero(words_[word()]); }
  bool operator!=(std::default_sentinel_t /*end*/) const { return waiting_ != 0; }
  // Without a branch, as no processor can guess where a word ends.
  void operator++() {
    std::uint64_t& bits = words_[word()];
    bits &= bits - 1;
    waiting_ &= waiting_ - (bits == 0 ? 1 : 0);
  }

 private:
  [[nodiscard]] int word() const { return Words == 1 ? 0 : std::countr_zero(waiting_); }

  std::array<std::uint64_t, Words> words_;
  unsigned waiting_ = 0;  // bit i: word i has bits left
};

// The place for a link, whether or not one is there: its upper hole times four, plus its direction.
using Slot = int;
constexpr Slot slot_at(int upper, int direction) { return upper * kDirections + direction; }
constexpr int upper_of(Slot slot) { return slot >> 2; }
constexpr int direction_of(Slot slot) { return slot & 3; }

// For each direction, the upper ends of the links in the set.
template <int Words>
struct LinkSet {
  std::array<Bitboard<Words>, kDirections> uppers{};

  [[nodiscard]] bool test(Slot slot) const { return uppers[direction_of(slot)].test(upper_of(slot)); }
  void set(Slot slot) { uppers[direction_of(slot)].set(upper_of(slot)); }
  void reset(Slot slot) { uppers[direction_of(slot)].reset(upper_of(slot)); }

  [[nodiscard]] bool any() const { return (uppers[0] | uppers[1] | uppers[2] | uppers[3]).any(); }
  [[nodiscard]] bool none() const { return !any(); }
  [[nodiscard]] bool meets(const LinkSet& other) const { return (*this & other).any(); }
  [[nodiscard]] bool within(const LinkSet& other) const { return (*this - other).none(); }
  [[nodiscard]] int count() const {
    return uppers[0].count() + uppers[1].count() + uppers[2].count() + uppers[3].count();
  }

  // Some slot of a set that is not empty.
  [[nodiscard]] Slot first() const {
    int direction = 0;
    while (direction < kDirections - 1 && uppers[direction].none()) ++direction;
    return slot_at(uppers[direction].first(), direction);
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (int direction = 0; direction < kDirections; ++direction) {
      for (const int upper : uppers[direction]) visit(slot_at(upper, direction));
    }
  }

  LinkSet& operator|=(const LinkSet& other) {
    for (int d = 0; d < kDirections; ++d) uppers[d] |= other.uppers[d];
    return *this;
  }
  LinkSet& operator&=(const LinkSet& other) {
    for (int d = 0; d < kDirections; ++d) uppers[d] &= other.uppers[d];
    return *this;
  }
  LinkSet& operator^=(const LinkSet& other) {
    for (int d = 0; d < kDirections; ++d) uppers[d] ^= other.uppers[d];
    return *this;
  }
  LinkSet& operator-=(const LinkSet& other) {
    for (int d = 0; d < kDirections; ++d) uppers[d] -= other.uppers[d];
    return *this;
  }
  friend LinkSet operator|(LinkSet a, const LinkSet& b) { return a |= b; }
  friend LinkSet operator&(LinkSet a, const LinkSet& b) { return a &= b; }
  friend LinkSet operator^(LinkSet a, const LinkSet& b) { return a ^= b; }
  friend LinkSet operator-(LinkSet a, const LinkSet& b) { return a -= b; }
  friend bool operator==(const LinkSet& a, const LinkSet& b) { return (a ^ b).none(); }
};

// Calls `run(std::integral_constant<int, Words>{})` with the fewest words that hold the board: one up to
// 8x8, two up to 11x11, three up to 13x13, four up to 16x16 and nine up to 24x24.
template <class Run>
decltype(auto) with_word_count(const Board& board, Run&& run) {
  board.require_solvable();
  if (board.area() <= Bitboard<1>::kBits) return run(std::integral_constant<int, 1>{});
  if (board.area() <= Bitboard<2>::kBits) return run(std::integral_constant<int, 2>{});
  if (board.area() <= Bitboard<3>::kBits) return run(std::integral_constant<int, 3>{});
  if (board.area() <= Bitboard<4>::kBits) return run(std::integral_constant<int, 4>{});
  return run(std::integral_constant<int, 9>{});
}

}  // namespace twixt
