// Describes a question to the model, and picks the pegs at which a connection might be split.
#pragma once

#include "solver/model/graph.hpp"
#include "solver/search/guide/routes.hpp"
#include "solver/search/guide/tuning.hpp"
#include "solver/search/store/clues.hpp"
#include "solver/search/store/plan.hpp"

namespace twixt::search {

template <int Words>
class ModelInput {
 public:
  using Holes = Bitboard<Words>;
  using Links = LinkSet<Words>;

  explicit ModelInput(const Arena<Words>& arena)
      : arena_(arena), around_(surroundings<Words>(arena.board(), 1)) {
    const Board& board = arena.board();
    for (auto& cells : blank_cells_) cells.resize(board.area());
    for (const Hole hole : board.holes()) {
      const int index = board.index(hole);
      blank_cells_[index_of(Colour::White)][index] = blank_cell(index, hole, board.width, board.height);
      blank_cells_[index_of(Colour::Black)][index] =
          blank_cell(index, transposed(hole), board.height, board.width);
    }
  }

  // `live` are the mover's holes that nothing known refutes.
  const model::Graph& describe(const Node<Words>& node, const BitGoal& goal, const Holes& live,
                               const Clues<Words>& clues) {
    const std::array<Colour, 2> colours{node.to_move, opponent(node.to_move)};
    for (const std::size_t role : {model::kMover, model::kWaiter}) {
      if (colours[role] == goal.attacker) {
        routes_[role].find(arena_, node, goal);
      } else if (goal.is_local()) {
        routes_[role].find_links(arena_, node, colours[role]);
      } else {
        routes_[role].find(arena_, node, BitGoal::chain(colours[role]));
      }
      graph_.needed[role] = capped(routes_[role].needed(), model::Graph::kMostNeeded);
    }
    graph_.attacker_moves = node.to_move == goal.attacker;
    graph_.is_local = goal.is_local();
    graph_.rules = static_cast<std::uint8_t>(arena_.rules);
    graph_.live = live.count();

    const Holes relevant = relevant_holes(goal);
    graph_.cells.clear();
    for (const int hole : relevant) {
      cell_of_[hole] = static_cast<std::uint16_t>(graph_.cells.size());
      model::Cell& cell = graph_.cells.emplace_back(blank_cells_[index_of(node.to_move)][hole]);
      cell.is_anchor = hole == goal.from || hole == goal.to;
      for (const std::size_t role : {model::kMover, model::kWaiter}) {
        cell.outlook[role].steps = routes_[role].steps(hole);
        cell.outlook[role].ready = routes_[role].ready(hole);
      }
    }
    for (const int hole : relevant&(node.free_holes(arena_, node.to_move) - live))
      cell(hole).content = model::Content::Refuted;
    for (const std::size_t role : {model::kMover, model::kWaiter}) {
      const Holes& pegs = node.pegs(colours[role]);
      for (const int hole : relevant& pegs) {
        cell(hole).content = role == model::kMover ? model::Content::MoversPeg : model::Content::WaitersPeg;
      }
      if (routes_[role].has_chain()) describe_routes(role, relevant, first_anchor(goal));
      if (routes_[1 - role].has_chain()) describe_cuts(role, relevant - pegs, pegs);
    }
    relevant_ = relevant;
    describe_clues(node, first_anchor(goal), clues);
    return graph_;
  }

  // After `describe`: calls `visit(peg, cell)` with one peg of each group that carries a fair share of the
  // waiting side's chains.
  template <class Visit>
  void for_each_gate(const Node<Words>& node, const BitGoal& goal, Visit visit) const {
    const Colour waiting = opponent(node.to_move);
    const Routes<Words>& routes = routes_[model::kWaiter];
    if (!routes.has_chain() || routes.needed() < 2) return;
    for (Holes rest = node.pegs(waiting) & routes.reached(); rest.any();) {
      const Holes group = arena_.flood(Holes::single(rest.first()), node.links(waiting));
      rest -= group;
      // A group that has reached the first anchor is split where its chains leave it; any other where they
      // enter.
      const int peg = gate(routes, group, routes.side(0).pegs_needed[group.first()] == 0 ? 1 : 0);
      if (peg == goal.from || peg == goal.to || !relevant_.test(peg)) continue;
      if (routes.flow(peg) >= tuning::kLeastSplitFlow) visit(peg, cell_of_[peg]);
    }
  }

 private:
  // On the board as the mover sees it.
  [[nodiscard]] model::Cell blank_cell(int index, Hole hole, int width, int height) const {
    const auto margin = [](int place, int length) {
      const int distance = std::min({place, length - 1 - place, model::Outlook::kMostMargin});
      return static_cast<std::uint8_t>(2 * distance + (2 * place < length ? 0 : 1));
    };
    model::Cell cell{static_cast<std::int16_t>(index), static_cast<std::uint8_t>(hole.column),
                     static_cast<std::uint8_t>(hole.row)};
    if (!Board{width, height, arena_.board().open_edges}.may_use(Colour::White, hole))
      cell.content = model::Content::WaitersOnly;
    cell.outlook[model::kMover].margin = margin(hole.row, height);
    cell.outlook[model::kWaiter].margin = margin(hole.column, width);
    return cell;
  }

  model::Cell& cell(int hole) { return graph_.cells[cell_of_[hole]]; }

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
    Holes holes;
    for (const std::size_t role : {model::kMover, model::kWaiter}) {
      if (!routes_[role].has_chain()) continue;
      const bool attacks = graph_.attacker_moves == (role == model::kMover);
      const int most_slack = attacks && !goal.is_local() ? 3 : 2;
      for (const int hole : routes_[role].reached()) {
        holes |= around_[routes_[role].slack(hole) <= most_slack ? hole : 0];
      }
    }
    return holes;
  }

  // Which of the goal's anchors is nearer to the attacker's first border.
  [[nodiscard]] std::size_t first_anchor(const BitGoal& goal) const {
    if (!goal.is_local()) return 0;
    if (!is_peg_anchor(goal.to)) return goal.to == anchor_of(borders_of(goal.attacker)[0]) ? 1 : 0;
    const int width = arena_.board().width;
    return goal.attacker == Colour::Black && goal.to % width < goal.from % width ? 1 : 0;
  }

  void describe_routes(std::size_t role, const Holes& holes, std::size_t first) {
    const Routes<Words>& routes = routes_[role];
    for (const int hole : holes& routes.reached()) {
      model::Outlook& outlook = cell(hole).outlook[role];
      outlook.slack = capped(routes.slack(hole), model::Outlook::kMostSlack - 1);
      for (const std::size_t anchor : {0, 1}) {
        outlook.needed[anchor] =
            capped(routes.side(anchor ^ first).pegs_needed[hole], model::Outlook::kMostNeeded - 1);
      }
      outlook.flow = share_step(routes.flow(hole), model::Outlook::kMostFlow);
    }
  }

  void describe_clues(const Node<Words>& node, std::size_t first, const Clues<Words>& clues) {
    const Holes vacant = relevant_ - node.occupied();
    for (const int hole : vacant& clues.threats) cell(hole).hints |= model::kThreatHint;
    for (const int hole : vacant& clues.answers) cell(hole).hints |= model::kAnswerHint;
    for (const int hole : vacant& clues.answer_zone) cell(hole).hints |= model::kAnswerZoneHint;
    for (const int hole : relevant_& clues.last_peg) cell(hole).hints = model::kLastPegHint;
    for (const std::size_t role : {model::kMover, model::kWaiter}) {
      for (const std::size_t anchor : {0, 1}) {
        const Ways<Words>& ways = clues.ways[index_of(node.to_move) ^ role][anchor ^ first];
        if ((ways.held_pegs | ways.threatened_pegs).none()) continue;
        const auto mark = [&](const Holes& holes, model::Way way) {
          for (const int hole : holes) cell(hole).outlook[role].ways[anchor] = way;
        };
        mark(vacant & ways.threatened_zones, model::Way::ThreatenedZone);
        mark(vacant & ways.held_zones, model::Way::HeldZone);
        mark(vacant & ways.threatened_moves, model::Way::ThreatenedMove);
        mark(relevant_ & ways.threatened_pegs, model::Way::ThreatenedPeg);
        mark(relevant_ & ways.held_pegs, model::Way::HeldPeg);
      }
    }
  }

  void describe_cuts(std::size_t role, const Holes& holes, const Holes& pegs) {
    const Routes<Words>& other = routes_[1 - role];
    const Links ready = routes_[role].open() & arena_.touching(pegs);
    for (const int hole : holes& arena_.ends(ready)) {
      float cut = 0;
      (arena_.crossing(ready & arena_.touching(hole)) & other.open()).for_each([&](Slot slot) {
        cut += other.flow(upper_of(slot), arena_.lower_of(slot));
      });
      cell(hole).outlook[role].cut = share_step(cut, model::Outlook::kMostCut);
    }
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
  std::array<std::vector<model::Cell>, 2> blank_cells_;  // by the mover's colour
  std::vector<Holes> around_;
  std::array<Routes<Words>, 2> routes_{};  // by role
  Holes relevant_;
  std::array<std::uint16_t, Holes::kBits> cell_of_{};
  model::Graph graph_;
};

}  // namespace twixt::search
