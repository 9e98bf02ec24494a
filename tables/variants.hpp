// The link variants of a layout, where links are never removed: its saturated sets of links.
#pragma once

#include <algorithm>

#include "tables/history.hpp"

namespace twixt::tables {

// Many layouts have the same contested links, so their variants are remembered. For one thread.
class Variants {
 public:
  explicit Variants(const Arena& arena) : arena_(arena), history_(arena), slots_(kSlots) {}

  // Calls `visit(position, has_order)`. Pass both on to `is_reachable`.
  template <class Visit>
  void for_each(const std::array<Holes, 2>& pegs, const Group& group, Visit visit) {
    const std::array<Links, 2> candidates = candidates_of(arena_, pegs);
    const BothLinks contested = both(candidates) & both(arena_.blocked_by(candidates));
    if (contested == 0) return visit(Packed{pegs, candidates}, true);
    const Slot slot = slot_for(contested, group);
    for (std::uint32_t i = slot.first; i < slot.end; ++i) {
      visit(Packed{pegs, halves((both(candidates) & ~contested) | links_[i])}, has_order_[i] != 0);
    }
  }

  bool is_reachable(const Packed& position, const Group& group, bool has_order, bool is_won) {
    return has_order && (!(is_won || group.follows_pass) || history_.is_reachable(position, group));
  }

  History& history() { return history_; }

 private:
  static constexpr std::size_t kSlots = 1 << 14;
  static constexpr std::size_t kMostVariants = 1 << 16;

  struct Slot {
    BothLinks contested = 0;
    int ply = 0;  // -1 after a pass, where the order is left to `is_reachable`
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };

  const Slot& slot_for(BothLinks contested, const Group& group) {
    const int ply = group.follows_pass ? -1 : group.ply();
    Slot& slot = slots_[mixed(halves(contested)[0], halves(contested)[1]) % kSlots];
    if (slot.contested == contested && slot.ply == ply) return slot;
    if (links_.size() > kMostVariants) {
      std::ranges::fill(slots_, Slot{});
      links_.clear();
      has_order_.clear();
    }
    slot = {contested, ply, static_cast<std::uint32_t>(links_.size())};
    auto add = [&](BothLinks links) {
      links_.push_back(links);
      has_order_.push_back(ply < 0 || history_.has_order(links, contested & ~links, group) ? 1 : 0);
      return false;
    };
    any_maximal_set(arena_.conflicts(), BothLinks{0}, contested, BothLinks{0}, add);
    slot.end = static_cast<std::uint32_t>(links_.size());
    return slot;
  }

  const Arena& arena_;
  History history_;
  std::vector<Slot> slots_;
  std::vector<BothLinks> links_;
  std::vector<std::uint8_t> has_order_;
};

}  // namespace twixt::tables
