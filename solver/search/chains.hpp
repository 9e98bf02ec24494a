// Finding one chain in a set of slots, or showing that there is none.
#pragma once

#include <boost/container/static_vector.hpp>
#include <optional>

#include "solver/search/fact.hpp"

namespace twixt::search {

template <int Words>
class ChainFinder {
 public:
  using Holes = Bitboard<Words>;
  using Links = LinkSet<Words>;

  enum class Outcome : std::uint8_t { Found, None, GaveUp };

  ChainFinder(const Arena<Words>& arena, const BitGoal& goal)
      : arena_(arena), from_(anchor_holes(arena, goal.from)), to_(anchor_holes(arena, goal.to)) {}

  [[nodiscard]] const Holes& from() const { return from_; }
  [[nodiscard]] const Holes& to() const { return to_; }

  // A chain with the fewest links, which may cross itself.
  [[nodiscard]] std::optional<Links> shortest(const Links& slots) const {
    boost::container::static_vector<Holes, Holes::kBits> fronts;
    Holes seen = from_;
    Holes front = from_;
    while (!front.meets(to_)) {
      fronts.push_back(front);
      front = arena_.step(front, slots) - seen;
      if (front.none()) return std::nullopt;
      seen |= front;
    }
    Links chain;
    for (int hole = (front & to_).first(); !fronts.empty(); fronts.pop_back()) {
      const Slot slot = (arena_.touching(hole) & slots & arena_.touching(fronts.back())).first();
      chain.set(slot);
      hole = arena_.other_end(slot, hole);
    }
    return chain;
  }

  // Looks for a chain that the rules allow: only under `pp` may it cross itself. After `Found`, `chain()` is
  // one (not under `pp`); after `None`, `cases()` shows why there is none.
  Outcome search(const Links& slots) {
    cases_.clear();
    if (arena_.rules == Rules::Pp) return arena_.joins(from_, to_, slots) ? Outcome::Found : Outcome::None;
    return search_case(slots);
  }

  [[nodiscard]] const Links& chain() const { return chain_; }
  [[nodiscard]] Cases cases() const {
    return cases_.size() > 1 ? Cases(cases_.begin(), cases_.end()) : Cases{};
  }

 private:
  // The question is hard in general. Giving up is safe: the search then plays the position out.
  static constexpr std::size_t kMostCases = 255;

  Outcome search_case(const Links& slots) {
    if (cases_.size() == kMostCases) return Outcome::GaveUp;
    const std::optional<Links> chain = shortest(slots);
    if (!chain) {
      cases_.push_back(kNoChain);
      return Outcome::None;
    }
    const Links crossed = arena_.crossing(*chain) & *chain;
    if (crossed.none()) {
      chain_ = *chain;
      return Outcome::Found;
    }
    const Slot first = crossed.first();
    const Slot second = (arena_.crossing(first) & *chain).first();
    cases_.emplace_back(first, second);
    for (const Slot dropped : {first, second}) {
      Links rest = slots;
      rest.reset(dropped);
      if (const Outcome outcome = search_case(rest); outcome != Outcome::None) return outcome;
    }
    return Outcome::None;
  }

  const Arena<Words>& arena_;
  Holes from_;
  Holes to_;
  Links chain_;
  boost::container::static_vector<std::pair<Slot, Slot>, kMostCases> cases_;
};

}  // namespace twixt::search
