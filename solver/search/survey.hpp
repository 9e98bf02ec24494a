// Describes a question to the model, and picks the pegs at which a connection might be split.
#pragma once

#include "solver/model/graph.hpp"
#include "solver/search/plan.hpp"
#include "solver/search/routes.hpp"

namespace twixt::search {

template <int Words>
class Survey {
 public:
  using Holes = Bitboard<Words>;
  using Links = LinkSet<Words>;

  explicit Survey(const Arena<Words>& arena)
      : arena_(arena), blank_cells_(arena.board().area()), around_(arena.board().area()) {
    const Board& board = arena.board();
    for (const Hole hole : board.holes()) {
      model::Cell& cell = blank_cells_[board.index(hole)];
      cell.column = static_cast<std::uint8_t>(hole.column);
      cell.row = static_cast<std::uint8_t>(hole.row);
      cell.margin = {static_cast<std::uint8_t>(std::min(hole.row, board.height - 1 - hole.row)),
                     static_cast<std::uint8_t>(std::min(hole.column, board.width - 1 - hole.column))};
      for (int i = 0; i < 9; ++i) {
        const Hole next = hole + Hole{i % 3 - 1, i / 3 - 1};
        if (board.exists(next)) around_[board.index(hole)].set(board.index(next));
      }
    }
  }

  const model::Graph& describe(const Node<Words>& node, const BitGoal& goal) {
    routes_[0].survey(arena_, node, goal);
    if (goal.is_local()) {
      routes_[1].survey_links(arena_, node, goal.defender());
    } else {
      routes_[1].survey(arena_, node, BitGoal::chain(goal.defender()));
    }
    graph_.attacker_moves = node.to_move == goal.attacker;
    graph_.is_local = goal.is_local();
    graph_.rules = static_cast<std::uint8_t>(arena_.rules);
    for (const std::size_t role : {0, 1})
      graph_.needed[role] = capped(routes_[role].needed(), model::Graph::kMostNeeded);

    const std::array<Holes, 2> linking{arena_.step(node.pegs(goal.attacker), routes_[0].open()),
                                       arena_.step(node.pegs(goal.defender()), routes_[1].open())};
    graph_.cells.clear();
    for (const int hole : relevant_holes(goal)) {
      model::Cell& cell = graph_.cells.emplace_back(blank_cells_[hole]);
      cell.content = content_of(node, goal, hole);
      cell.is_anchor = hole == goal.from || hole == goal.to;
      if (goal.attacker == Colour::Black) std::swap(cell.margin[0], cell.margin[1]);
      for (const std::size_t role : {0, 1}) {
        describe_routes(routes_[role], hole, cell.outlook[role]);
        if (linking[role].test(hole))
          describe_links(node, role == 0 ? goal.attacker : goal.defender(), role, hole, cell.outlook[role]);
      }
    }
    return graph_;
  }

  // After `describe`: for the groups that carry most of the waiting side's chains, one peg of each.
  [[nodiscard]] std::array<Split, Plan::kSplits> splits(const Node<Words>& node, const BitGoal& goal) const {
    std::array<Split, Plan::kSplits> best{};
    const Colour waiting = opponent(node.to_move);
    const Routes<Words>& routes = routes_[waiting == goal.attacker ? 0 : 1];
    if (!routes.has_chain() || routes.needed() < 2) return best;
    std::array<float, Plan::kSplits> flows{};
    for (Holes rest = node.pegs(waiting) & routes.reached(); rest.any();) {
      const Holes group = arena_.flood(Holes::single(rest.first()), node.links(waiting));
      rest -= group;
      // A group that has reached the first anchor is split where its chains leave it; any other where they
      // enter.
      Split split{gate(routes, group, routes.side(0).pegs_needed[group.first()] == 0 ? 1 : 0), 0};
      float flow = routes.flow(split.peg);
      if (split.peg == goal.from || split.peg == goal.to || flow < TUNE(minflow, 0.2)) continue;
      const bool is_end =
          routes.side(0).pegs_needed[split.peg] == 0 || routes.side(1).pegs_needed[split.peg] == 0;
      if (is_end) flow *= TUNE(endflow, 1.0);
      for (std::size_t i = 0; i < best.size(); ++i) {
        if (flow <= flows[i]) continue;
        std::swap(flow, flows[i]);
        std::swap(split, best[i]);
      }
    }
    return best;
  }

 private:
  static std::uint8_t capped(int value, int most) {
    return static_cast<std::uint8_t>(std::clamp(value, 0, most));
  }

  // `most - 2` stands for a share of a half, and each step for a factor of two.
  static std::uint8_t share_step(float share, int most) {
    constexpr int kExponentShift = 23;
    constexpr int kExponentOfHalf = 126;
    const int exponent = static_cast<int>(std::bit_cast<std::uint32_t>(share) >> kExponentShift);
    return capped(exponent - kExponentOfHalf + most - 2, most);
  }

  // The holes on or beside short chains. Moves elsewhere are still searched, but last.
  [[nodiscard]] Holes relevant_holes(const BitGoal& goal) const {
    const std::array<int, 2> most_slack{goal.is_local() ? 2 : 3, 2};
    Holes holes;
    for (const std::size_t role : {0, 1}) {
      if (!routes_[role].has_chain()) continue;
      for (const int hole : routes_[role].reached()) {
        if (routes_[role].slack(hole) <= most_slack[role]) holes |= around_[hole];
      }
    }
    return holes;
  }

  [[nodiscard]] model::Content content_of(const Node<Words>& node, const BitGoal& goal, int hole) const {
    if (node.pegs(goal.attacker).test(hole)) return model::Content::AttackersPeg;
    if (node.pegs(goal.defender()).test(hole)) return model::Content::DefendersPeg;
    if (!arena_.usable(goal.defender()).test(hole)) return model::Content::AttackersOnly;
    return arena_.usable(goal.attacker).test(hole) ? model::Content::Shared : model::Content::DefendersOnly;
  }

  static void describe_routes(const Routes<Words>& routes, int hole, model::Outlook& outlook) {
    outlook.steps = routes.steps(hole);
    if (!routes.has_chain() || !routes.reached().test(hole)) return;
    const auto [near, far] = std::minmax(routes.side(0).pegs_needed[hole], routes.side(1).pegs_needed[hole]);
    outlook.slack = capped(routes.slack(hole), model::Outlook::kMostSlack - 1);
    outlook.near = capped(near, model::Outlook::kMostNear);
    outlook.far = capped(far, model::Outlook::kMostFar);
    outlook.flow = share_step(routes.flow(hole), model::Outlook::kMostFlow);
  }

  void describe_links(const Node<Words>& node, Colour colour, std::size_t role, int hole,
                      model::Outlook& outlook) const {
    const Links links = routes_[role].open() & arena_.touching(hole) &
                        arena_.between(node.pegs(colour) | Holes::single(hole));
    outlook.links = capped(links.count(), model::Outlook::kMostLinks);
    const Routes<Words>& other = routes_[1 - role];
    if (!other.has_chain()) return;
    float cut = 0;
    (arena_.crossing(links) & other.open()).for_each([&](Slot slot) {
      cut += other.flow(upper_of(slot), arena_.lower_of(slot));
    });
    outlook.cut = share_step(cut, model::Outlook::kMostCut);
  }

  // The peg of `group` that the routes from one anchor reach first.
  static std::int16_t gate(const Routes<Words>& routes, const Holes& group, std::size_t anchor) {
    const typename Routes<Words>::Side& side = routes.side(anchor);
    int best = group.first();
    for (const int peg : group) {
      if (std::pair(side.wave[peg], -side.weight[peg]) < std::pair(side.wave[best], -side.weight[best]))
        best = peg;
    }
    return static_cast<std::int16_t>(best);
  }

  const Arena<Words>& arena_;
  std::vector<model::Cell> blank_cells_;
  std::vector<Holes> around_;
  std::array<Routes<Words>, 2> routes_{};  // the attacker's, then the defender's
  model::Graph graph_;
};

}  // namespace twixt::search
