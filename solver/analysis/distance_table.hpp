// Bounds on distances, under exact keys. It grows as it fills, and then forgets shallow entries.
#pragma once

#include <xxhash.h>

#include <algorithm>
#include <limits>
#include <vector>

#include "solver/analysis/quick_win.hpp"

namespace twixt {

template <int Words>
class DistanceTable {
 public:
  static constexpr int kNever = std::numeric_limits<std::int16_t>::max();

  struct Bounds {
    int too_few = 0;
    int enough = kNever;
    int hole = -1;  // the mover's last success
    QuickWin<Words> win{};
  };

  explicit DistanceTable(std::size_t bytes)
      // While it doubles, the old entries take half as much again.
      : most_entries_(std::max<std::size_t>(2, std::bit_floor(bytes / 3 * 2 / sizeof(Entry)))),
        entries_(std::min<std::size_t>(most_entries_, 64)) {}

  [[nodiscard]] Bounds find(const BitPosition<Words>& position, Colour attacker) const {
    const Key key = key_of(position, attacker);
    const std::size_t first = pair_of(key);
    for (const std::size_t index : {first, first + 1}) {
      if (entries_[index].key == key) return entries_[index].bounds;
    }
    return {};
  }

  void store(const BitPosition<Words>& position, Colour attacker, const Bounds& bounds) {
    if (2 * used_ > entries_.size() && entries_.size() < most_entries_) grow();
    insert({key_of(position, attacker), bounds});
  }

 private:
  struct Key {
    std::array<Bitboard<Words>, 2> pegs{};
    LinkSet<Words> links{};
    std::uint64_t sides = 0;  // never 0 in an entry that is used

    friend bool operator==(const Key&, const Key&) = default;
  };

  struct Entry {
    Key key{};
    Bounds bounds{};

    [[nodiscard]] int depth() const {
      if (key.sides == 0) return -1;
      return bounds.enough == kNever ? bounds.too_few : bounds.enough;
    }
  };

  static Key key_of(const BitPosition<Words>& position, Colour attacker) {
    return {position.pegs_by_colour, position.all_links(),
            1 + 2 * index_of(attacker) + index_of(position.to_move)};
  }

  [[nodiscard]] std::size_t pair_of(const Key& key) const {
    return XXH3_64bits(&key, sizeof key) & (entries_.size() - 2);
  }

  void insert(const Entry& entry) {
    const std::size_t index = pair_of(entry.key);
    Entry& first = entries_[index];
    Entry& second = entries_[index + 1];
    const bool takes_first =
        first.key == entry.key || (second.key != entry.key && first.depth() <= second.depth());
    Entry& place = takes_first ? first : second;
    if (place.key.sides == 0) ++used_;
    place = entry;
  }

  void grow() {
    std::vector<Entry> old(2 * entries_.size());
    old.swap(entries_);
    used_ = 0;
    for (const Entry& entry : old) {
      if (entry.key.sides != 0) insert(entry);
    }
  }

  std::size_t most_entries_;
  std::vector<Entry> entries_;
  std::size_t used_ = 0;
};

}  // namespace twixt
