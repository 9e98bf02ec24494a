// The one-ply look: finished games, and wins with the next peg. Tables store nothing about these.
#pragma once

#include <utility>

#include "tables/format/link_sets.hpp"
#include "tables/symbol.hpp"

namespace twixt::tables {

class Look {
 public:
  // With `remember`, it takes up to 320 KiB and one thread at a time may use it.
  Look(const Numbering& numbering, bool distances, bool remember)
      : numbering_(numbering), distances_(distances) {
    for (std::size_t colour = 0; remember && colour < 2; ++colour) {
      memory_[colour].assign(kSlots, spread(numbering.side(colour), 0));
      if (numbering.links_can_change()) choices_[colour].resize(kSlots);
    }
  }

  [[nodiscard]] bool has_chain(std::size_t colour, Links links) {
    return spread_of(colour, links).has_chain();
  }

  // The links that one more peg of `colour` would offer, blocked or not.
  [[nodiscard]] Links one_peg_short(const std::array<Holes, 2>& pegs, std::size_t colour) const {
    const Side& side = numbering_.side(colour);
    const Holes enemy = pegs[1 - colour];
    return (side.upper_in(~pegs[colour]) ^ side.lower_in(~pegs[colour])) &
           ~(side.upper_in(enemy) | side.lower_in(enemy));
  }

  // The holes at which some of `offered` would complete a chain of `links`.
  [[nodiscard]] Holes joining_holes(std::size_t colour, Links links, Links offered, Holes vacant) {
    const Spread from = spread_of(colour, links);
    if ((from.first & offered) == 0 || (from.second & offered) == 0) return 0;
    const Side& side = numbering_.side(colour);
    return side.ends(from.first & offered) & side.ends(from.second & offered) & vacant;
  }

  [[nodiscard]] Symbol win_in_one(std::size_t colour) const { return won_by(colour, distances_ ? 1 : 0); }

  // These give kNotHeld if they do not settle the position.
  [[nodiscard]] Symbol winner(const Packed& position) {
    if (has_chain(0, position.links[0])) return won_by(0, 0);
    return has_chain(1, position.links[1]) ? won_by(1, 0) : kNotHeld;
  }
  [[nodiscard]] Symbol settle_open(const Packed& position, std::optional<std::size_t> mover) {
    if (!mover) return kDrawn;
    return wins_at_once(position, *mover) ? win_in_one(*mover) : kNotHeld;
  }
  [[nodiscard]] Symbol settle(const Packed& position, std::optional<std::size_t> mover) {
    const Symbol won = winner(position);
    return won != kNotHeld ? won : settle_open(position, mover);
  }

 private:
  static constexpr std::size_t kSlots = 4096;

  // The links, present or not, that touch what `links` join to each border.
  struct Spread {
    Links links = 0;
    Links first = 0;
    Links second = 0;

    [[nodiscard]] bool has_chain() const { return (links & first & second) != 0; }
  };

  static Spread spread(const Side& side, Links links) {
    const auto flood = [&](Links reached) {
      for (Links done = 0; (reached & links) != done;) {
        done = reached & links;
        reached |= side.touching(done);
      }
      return reached;
    };
    return {links, flood(side.at_border[0]), flood(side.at_border[1])};
  }

  Spread spread_of(std::size_t colour, Links links) {
    if (memory_[colour].empty()) return spread(numbering_.side(colour), links);
    Spread& slot = memory_[colour][mixed(links) % kSlots];
    if (slot.links != links) slot = spread(numbering_.side(colour), links);
    return slot;
  }

  // Under `standard`: whether some of `allowed` make a chain without crossing.
  bool can_chain(std::size_t colour, Links allowed) {
    const auto search = [&] {
      return any_link_choice(numbering_.side(colour), allowed,
                             [&](Links links) { return has_chain(colour, links); });
    };
    if (choices_[colour].empty()) return search();
    auto& [links, can] = choices_[colour][mixed(allowed) % kSlots];
    if (std::exchange(links, allowed) != allowed) can = search();
    return can;
  }

  bool wins_at_once(const Packed& position, std::size_t mover) {
    const Side& side = numbering_.side(mover);
    const Holes vacant = side.usable & ~position.occupied();
    const Links unblocked = ~numbering_.side(1 - mover).blocks_enemy(position.links[1 - mover]);
    const Links offered = one_peg_short(position.pegs, mover) & unblocked;
    if (!numbering_.links_can_change()) {
      const Links links = position.links[mover];
      return joining_holes(mover, links, offered & ~side.blocks_own(links), vacant) != 0;
    }
    // Letting own links cross can only add chains, so it picks out the holes worth trying.
    const Links allowed = side.candidates(position.pegs[mover]) & unblocked;
    Holes holes = has_chain(mover, allowed) ? vacant : joining_holes(mover, allowed, offered, vacant);
    for (; holes != 0; holes &= holes - 1) {
      const Links after = allowed | (offered & side.at_hole[lowest(holes)]);
      if (can_chain(mover, after)) return true;
    }
    return false;
  }

  const Numbering& numbering_;
  bool distances_;
  std::array<std::vector<Spread>, 2> memory_;
  std::array<std::vector<std::pair<Links, bool>>, 2> choices_;
};

}  // namespace twixt::tables
