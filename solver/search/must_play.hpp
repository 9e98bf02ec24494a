// The moves of one position that no known pattern refutes.
#pragma once

#include "solver/search/fact.hpp"
#include "solver/search/relink.hpp"

namespace twixt::search {

template <int Words>
class MustPlay {
 public:
  using Holes = Bitboard<Words>;
  using Links = LinkSet<Words>;

  struct Refutation {
    FactRef<Words> fact;  // the opponent wins, moving first
    Holes applies;        // holes after which its conditions on holes are met
    Holes refuted;        // of those, the ones that it refutes whatever the links
    int only = kPass;     // the hole that it needs the mover to have taken, if any
    bool refutes_pass = false;
  };
  using Refutations = boost::container::small_vector<Refutation, 8>;

  MustPlay(const Arena<Words>& arena, const Node<Words>& node, const BitGoal& goal)
      : arena_(arena),
        node_(node),
        free_(node.free_holes(arena, node.to_move)),
        live_(free_),
        needs_pass_(free_.none() || goal.lets_pass(node.to_move)),
        pass_is_live_(needs_pass_) {}

  [[nodiscard]] const Holes& live() const { return live_; }
  [[nodiscard]] bool is_live(int hole) const { return hole == kPass ? pass_is_live_ : live_.test(hole); }
  [[nodiscard]] bool is_empty() const { return live_.none() && !pass_is_live_; }
  [[nodiscard]] bool needs_pass() const { return needs_pass_; }
  [[nodiscard]] const Refutations& refutations() const { return refutations_; }

  // Whether a pattern with this zone could refute anything more.
  [[nodiscard]] bool could_use(const Holes& not_losers) const {
    return pass_is_live_ || !live_.within(not_losers);
  }

  // Takes a fact that fits the position as it stands, if it refutes something.
  void offer(const FactRef<Words>& fact) {
    Refutation refutation = assess(*fact, kPass);
    if (refutation.refuted.meets(live_) || pass_is_live_) keep(fact, std::move(refutation));
  }

  // Takes the fact that won after the move at `hole`.
  void add(const FactRef<Words>& fact, int hole) {
    const bool needs_hole = hole != kPass && fact->pattern.occupied.test(hole);
    keep(fact, assess(*fact, needs_hole ? hole : kPass));
  }

  // The mover's links after a peg at a live hole, chosen so that nothing known refutes them. If there is no
  // such choice, the hole is no longer live.
  std::optional<Links> choose_links(int hole) {
    const Colour mover = node_.to_move;
    if (hole == kPass) return node_.links(mover);
    if (!arena_.relinks()) return node_.links(mover) | node_.links_from(arena_, mover, hole);
    const Links allowed = allowed_links(arena_, node_, hole);
    LinkSets<Words> upsets;
    for (const Refutation& refutation : refutations_) {
      if (refutation.applies.test(hole)) upsets.push_back(refutation.fact->pattern.absent & allowed);
    }
    const std::optional<Links> required = one_of_each<Words>(arena_, {upsets.data(), upsets.size()});
    if (required) return maximal_links(arena_, node_, hole, *required);
    live_.reset(hole);
    return std::nullopt;
  }

  // Whether the latest refutation answers this very move.
  [[nodiscard]] bool latest_refutes(int hole, const Links& links) const {
    const Refutation& latest = refutations_.back();
    return hole != kPass && latest.applies.test(hole) && !latest.fact->pattern.absent.meets(links);
  }

 private:
  // A pattern survives every peg that is outside its zone and makes none of the links that must be absent.
  [[nodiscard]] Refutation assess(const Fact<Words>& fact, int only) const {
    const BitPattern<Words>& pattern = fact.pattern;
    const Holes& pegs = node_.pegs(node_.to_move);
    const Links upsetting = pattern.absent - node_.barred(arena_, node_.to_move);
    Refutation refutation;
    refutation.only = only;
    refutation.applies = only == kPass ? free_ - pattern.not_losers : Holes::single(only);
    const bool relink_upsets =
        node_.can_relink(arena_, node_.to_move) && upsetting.meets(arena_.between(pegs));
    if (!relink_upsets) refutation.refuted = refutation.applies - arena_.step(pegs, upsetting);
    refutation.refutes_pass = only == kPass && !pattern.absent.meets(node_.links(node_.to_move));
    return refutation;
  }

  void keep(const FactRef<Words>& fact, Refutation refutation) {
    refutation.fact = fact;
    live_ -= refutation.refuted;
    pass_is_live_ = pass_is_live_ && !refutation.refutes_pass;
    refutations_.push_back(std::move(refutation));
  }

  const Arena<Words>& arena_;
  const Node<Words>& node_;
  Holes free_;
  Holes live_;
  bool needs_pass_;
  bool pass_is_live_;
  Refutations refutations_;
};

}  // namespace twixt::search
