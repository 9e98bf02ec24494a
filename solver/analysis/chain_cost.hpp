// How many more pegs a colour needs for a chain, if the other side does nothing but keep its links.
#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>

#include "solver/game/bit_position.hpp"

namespace twixt {

// A chain that would cross itself counts too, so the cost is a lower bound under every rule set.
template <int Words>
class ChainCost {
 public:
  using Holes = Bitboard<Words>;
  using Links = LinkSet<Words>;

  // Looks only for chains that need at most `most` pegs.
  ChainCost(const Geometry<Words>& geometry, Rules rules, const BitPosition<Words>& position, Colour colour,
            int most)
      : geometry_(geometry),
        own_(position.pegs(colour)),
        vacant_(position.free_holes(geometry, colour)),
        open_(position.open_slots(geometry, rules, colour)),
        joined_(rules == Rules::Standard ? open_ & geometry.between(own_) : position.links(colour)),
        borders_(borders_of(colour)),
        most_(most),
        pegs_(spread(0, forward_)) {}

  // More than `most` if there is no such chain. Under `standard` it is 0 where relinking may be enough.
  [[nodiscard]] int pegs() const { return pegs_; }

  // The vacant holes on chains that need at most `pegs` pegs, which is from 1 to `most`.
  [[nodiscard]] Holes holes_within(int pegs) {
    if (backward_.empty()) spread(1, backward_);
    const auto layer = [](const Layers& layers, int count) {
      return layers[std::min<std::size_t>(count, layers.size() - 1)];
    };
    Holes holes;
    for (int first = 1; first <= pegs; ++first)
      holes |= layer(forward_, first) & layer(backward_, pegs + 1 - first);
    return holes & vacant_;
  }

 private:
  // Layer n holds what n new pegs can join to one border.
  using Layers = boost::container::small_vector<Holes, 12>;

  int spread(int side, Layers& layers) const {
    const Holes& start = geometry_.border(borders_[side]);
    Holes reached = geometry_.flood(own_ & start, joined_);
    int cost = most_ + 1;
    for (int pegs = 0;; ++pegs) {
      layers.push_back(reached);
      if (reached.meets(geometry_.border(borders_[1 - side]))) cost = std::min(cost, pegs);
      if (pegs == most_) return cost;
      const Holes placed = ((geometry_.step(reached, open_) | start) & vacant_) - reached;
      if (placed.none()) return cost;
      reached |= placed | geometry_.flood((geometry_.step(placed, open_) & own_) - reached, joined_);
    }
  }

  const Geometry<Words>& geometry_;
  Holes own_;
  Holes vacant_;
  Links open_;
  Links joined_;  // slots between own pegs that cost no peg
  std::array<Border, 2> borders_;
  int most_;
  Layers forward_;
  Layers backward_;
  int pegs_;
};

// A shortest chain of `colour` among `links`, which may cross itself.
template <int Words>
std::optional<LinkSet<Words>> shortest_chain(const Geometry<Words>& geometry, Colour colour,
                                             const LinkSet<Words>& links) {
  const auto [start, goal] = borders_of(colour);
  boost::container::small_vector<Bitboard<Words>, 12> fronts{geometry.border(start)};
  for (auto seen = fronts.back(); !seen.meets(geometry.border(goal)); seen |= fronts.back()) {
    fronts.push_back(geometry.step(fronts.back(), links) - seen);
    if (fronts.back().none()) return std::nullopt;
  }
  LinkSet<Words> chain;
  int hole = (fronts.back() & geometry.border(goal)).first();
  for (fronts.pop_back(); !fronts.empty(); fronts.pop_back()) {
    const Slot slot = (links & geometry.touching(hole) & geometry.touching(fronts.back())).first();
    chain.set(slot);
    hole = geometry.other_end(slot, hole);
  }
  return chain;
}

// A chain of `colour` among `links` that does not cross itself. It gives up once `may_go_on()` is false.
template <int Words, class Test>
std::optional<LinkSet<Words>> uncrossed_chain(const Geometry<Words>& geometry, Colour colour,
                                              LinkSet<Words> links, const Test& may_go_on) {
  while (may_go_on()) {
    const auto chain = shortest_chain(geometry, colour, links);
    if (!chain || !chain->meets(geometry.crossing(*chain))) return chain;
    // A chain does without this link, or without all that cross it.
    const Slot slot = (*chain & geometry.crossing(*chain)).first();
    if (auto other = uncrossed_chain(geometry, colour, links - geometry.crossing(slot), may_go_on))
      return other;
    links.reset(slot);
  }
  return std::nullopt;
}

}  // namespace twixt
