#include "solver/reference/reference.hpp"

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <limits>
#include <unordered_map>

#include "solver/game/maximal_links.hpp"

namespace twixt::reference {
namespace {

constexpr int kAnyNumberOfPegs = std::numeric_limits<int>::max();

template <int Words>
class PlainSearch {
 public:
  using Bits = BitPosition<Words>;
  using Holes = Bitboard<Words>;

  PlainSearch(const Geometry<Words>& geometry, Rules rules, const Goal& goal, std::uint64_t& nodes,
              std::uint64_t node_limit)
      : geometry_(geometry),
        rules_(rules),
        attacker_(goal.attacker),
        defender_may_pass_(goal.is_local()),
        from_(holes_of(goal.from)),
        to_(holes_of(goal.to)),
        nodes_(nodes),
        node_limit_(node_limit) {}

  // Whether the attacker can force the connection with at most `pegs` more pegs of both colours. Empty at
  // the node limit.
  std::optional<bool> attacker_wins(const Bits& position, int pegs) {
    const bool result = is_connected(position) || wins(position, pegs);
    return gave_up_ ? std::nullopt : std::optional(result);
  }

 private:
  struct Known {
    int too_few = 0;
    std::optional<int> enough;
  };

  struct Hash {
    std::size_t operator()(const Bits& position) const {
      std::uint64_t hash = index_of(position.to_move);
      const auto mix = [&](const Holes& holes) {
        for (const std::uint64_t word : holes.words) hash = std::rotl((hash ^ word) * 0x9e3779b97f4a7c15, 29);
      };
      for (const Holes& pegs : position.pegs_by_colour) mix(pegs);
      for (const Holes& uppers : position.all_links().uppers) mix(uppers);
      return hash;
    }
  };

  [[nodiscard]] Holes holes_of(const Anchor& anchor) const {
    if (const auto* border = std::get_if<Border>(&anchor)) return geometry_.border(*border);
    return Holes::single(geometry_.board().index(std::get<Hole>(anchor)));
  }

  [[nodiscard]] bool is_connected(const Bits& position) const {
    const Holes& pegs = position.pegs(attacker_);
    return pegs.meets(to_) && geometry_.joins(from_ & pegs, to_, position.links(attacker_));
  }

  // A chain of the defender's across the board is one way of cutting off a chain of the attacker's.
  [[nodiscard]] bool is_cut_off(const Bits& position) const {
    return !geometry_.joins(from_, to_, position.open_slots(geometry_, rules_, attacker_));
  }

  // The attacker is not yet connected in `position`.
  bool wins(Bits position, int pegs) {
    if (pegs == 0 || position.free_holes(geometry_, attacker_).none() || is_cut_off(position)) return false;
    if (position.free_holes(geometry_, position.to_move).none()) position.pass();
    Known& known = memo_[position];  // references into the map stay valid as it grows
    if (pegs <= known.too_few) return false;
    if (known.enough && pegs >= *known.enough) return true;
    if (nodes_ >= node_limit_) gave_up_ = true;
    if (gave_up_) return false;
    ++nodes_;
    const bool result = mover_succeeds(position, pegs) == (position.to_move == attacker_);
    if (result) {
      known.enough = pegs;
    } else {
      known.too_few = pegs;
    }
    return result;
  }

  bool mover_succeeds(const Bits& position, int pegs) {
    const bool attacking = position.to_move == attacker_;
    const auto holes = in_order(position);
    const auto any_move = [&](const auto& test) {
      return std::ranges::any_of(holes, [&](int hole) {
        const auto counted_test = [&](const Bits& next) { return !count_move() || test(next); };
        if (!any_link_choice(geometry_, rules_, position, hole, counted_test)) return false;
        ++successes_[index_of(position.to_move)][hole];
        return true;
      });
    };
    if (any_move([&](const Bits& next) { return attacking ? is_connected(next) : is_cut_off(next); })) {
      return true;
    }
    const int rest = pegs == kAnyNumberOfPegs ? pegs : pegs - 1;
    if (any_move([&](const Bits& next) { return wins(next, rest) == attacking || gave_up_; })) return true;
    if (attacking || !defender_may_pass_) return false;
    Bits passed = position;
    passed.pass();
    return !wins(passed, pegs);
  }

  // One node can have millions of link choices, so the limit bounds moves too.
  bool count_move() {
    constexpr std::uint64_t kMovesPerNode = 64;
    constexpr std::uint64_t kSpareNodes = 64;
    const std::uint64_t worth = ++moves_ / kMovesPerNode;
    if (worth > kSpareNodes && worth - kSpareNodes > node_limit_) gave_up_ = true;
    return !gave_up_;
  }

  // Every free hole; those that have succeeded most often come first.
  [[nodiscard]] auto in_order(const Bits& position) const {
    boost::container::static_vector<int, Holes::kBits> holes;
    for (const int hole : position.free_holes(geometry_, position.to_move)) holes.push_back(hole);
    const auto& successes = successes_[index_of(position.to_move)];
    std::sort(holes.begin(), holes.end(), [&](int a, int b) {
      return successes[a] != successes[b] ? successes[a] > successes[b] : a < b;
    });
    return holes;
  }

  const Geometry<Words>& geometry_;
  Rules rules_;
  Colour attacker_;
  bool defender_may_pass_;
  Holes from_;
  Holes to_;
  std::uint64_t& nodes_;
  std::uint64_t node_limit_;
  std::uint64_t moves_ = 0;
  bool gave_up_ = false;
  std::unordered_map<Bits, Known, Hash> memo_;
  std::array<std::array<std::uint64_t, Holes::kBits>, 2> successes_{};
};

template <int Words>
Answer solve_plainly(const Position& position, bool with_distance, std::uint64_t node_limit) {
  const Geometry<Words> geometry(position.board());
  const auto bits = BitPosition<Words>::from(geometry, position);
  Answer answer;
  for (const Colour colour : {position.to_move(), opponent(position.to_move())}) {
    PlainSearch<Words> search(geometry, position.rules(), Goal::chain(colour), answer.nodes, node_limit);
    const std::optional<bool> wins = search.attacker_wins(bits, kAnyNumberOfPegs);
    if (!wins) return answer;
    if (!*wins) continue;
    for (int pegs = 0; with_distance && !answer.distance; ++pegs) {
      const std::optional<bool> enough = search.attacker_wins(bits, pegs);
      if (!enough) return answer;
      if (*enough) answer.distance = pegs;
    }
    answer.value = win_for(colour);
    return answer;
  }
  answer.value = Value::Draw;
  return answer;
}

Answer solve_on_any_board(const Position& position, bool with_distance, std::uint64_t node_limit) {
  return with_word_count(position.board(), [&]<int Words>(std::integral_constant<int, Words>) {
    return solve_plainly<Words>(position, with_distance, node_limit);
  });
}

}  // namespace

Answer solve(const Position& position, std::uint64_t node_limit) {
  return solve_on_any_board(position, false, node_limit);
}

Answer solve_with_distance(const Position& position, std::uint64_t node_limit) {
  return solve_on_any_board(position, true, node_limit);
}

GoalAnswer solve_goal(const Position& position, const Goal& goal, std::uint64_t node_limit) {
  return with_word_count(position.board(), [&]<int Words>(std::integral_constant<int, Words>) {
    const Geometry<Words> geometry(position.board());
    GoalAnswer answer;
    PlainSearch<Words> search(geometry, position.rules(), goal, answer.nodes, node_limit);
    const auto wins = search.attacker_wins(BitPosition<Words>::from(geometry, position), kAnyNumberOfPegs);
    if (wins) answer.winner = *wins ? goal.attacker : opponent(goal.attacker);
    return answer;
  });
}

}  // namespace twixt::reference
