#include "solver/analysis/connection.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace twixt {
namespace {

Goal local_goal(const Position& position, Hole from, const Anchor& to) {
  const std::optional<Colour> owner = position.peg_at(from);
  if (!owner) throw RuleError(fmt::format("there is no peg at {} to connect from", name(from)));
  if (const Hole* hole = std::get_if<Hole>(&to)) {
    if (*hole == from) throw RuleError(fmt::format("{} is both ends of the connection", name(from)));
    if (position.peg_at(*hole) != owner) {
      throw RuleError(fmt::format("there is no {} peg at {} to connect to", name(*owner), name(*hole)));
    }
  } else if (const auto own = borders_of(*owner); std::ranges::count(own, std::get<Border>(to)) == 0) {
    throw RuleError(fmt::format("{} is a {} peg, whose borders are {} and {}", name(from), name(*owner),
                                name(own[0]), name(own[1])));
  }
  return {*owner, from, to};
}

}  // namespace

Connection solve_connection(Solver& solver, const Position& position, Hole from, const Anchor& to,
                            const Limits& limits) {
  constexpr std::uint64_t kFirstBudget = 4096;
  position.board().require_solvable();
  const Goal goal = local_goal(position, from, to);
  Connection connection{goal.attacker};
  ConnectionCase& first = connection.moving_first;
  ConnectionCase& second = connection.moving_second;
  Limits slice = limits;
  if (limits.on_progress)
    slice.on_progress = [&](std::uint64_t more) { limits.on_progress(connection.nodes + more); };
  const auto work_on = [&](ConnectionCase& answer, Colour mover) {
    if (answer.connects) return;
    const Verdict verdict = solver.ask({position.with_turn(mover), goal}, slice);
    connection.nodes += verdict.nodes;
    if (verdict.winner) answer = {verdict.winner == goal.attacker, verdict.move, verdict.zone};
  };
  // The two cases take turns, so that a hard one cannot use up the time of an easy one.
  const std::uint64_t cap = limits.nodes.value_or(std::uint64_t{1} << 56);
  for (std::uint64_t budget = kFirstBudget; !first.connects || !second.connects; budget *= 2) {
    slice.nodes = std::min(budget, cap);
    work_on(first, goal.attacker);
    work_on(second, opponent(goal.attacker));
    if (limits.expired() || budget >= cap) break;
  }
  // The other side may pass, so whatever connects moving second also does so moving first.
  if (!first.connects && second.connects == true) first = {true, std::nullopt, second.zone};
  if (!second.connects && first.connects == false) second = {false, std::nullopt, first.zone};
  return connection;
}

}  // namespace twixt
