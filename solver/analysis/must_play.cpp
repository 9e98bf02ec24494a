#include "solver/analysis/must_play.hpp"

namespace twixt {

MustPlay find_must_play(Solver& solver, const Position& position, const Limits& limits) {
  // Enough to find that a known proof applies, and too few to find a new one of any depth.
  constexpr std::uint64_t kGlanceNodes = 16;
  position.board().require_solvable();
  if (position.state() != State::Open) return {.threatened = false};
  const Colour other = opponent(position.to_move());
  const Position passed = position.with_turn(other);
  MustPlay result{.threatened = false, .holes = position.legal_holes()};
  if (passed.to_move() != other) return result;

  const Verdict threat = solver.ask({passed, Goal::chain(other)}, limits);
  result.nodes = threat.nodes;
  if (!threat.winner) result.threatened.reset();
  if (threat.winner != other) return result;
  result.threatened = true;
  result.threat = threat.move;

  // A hole outside the threat's zone can still make a link that crosses it, so each one is put to the prover.
  Limits glance = limits;
  glance.nodes = kGlanceNodes;
  std::erase_if(result.holes, [&](Hole hole) {
    const Verdict verdict = solver.ask({position, Goal::chain(other), hole}, glance);
    result.nodes += verdict.nodes;
    return verdict.winner == other;
  });
  return result;
}

}  // namespace twixt
