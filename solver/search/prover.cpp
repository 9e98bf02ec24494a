#include "solver/search/prover.hpp"

#include <fmt/core.h>

#include "solver/game/bitboard.hpp"
#include "solver/search/engine.hpp"
#include "solver/search/lemma_shape.hpp"

namespace twixt {
namespace {

void check_question(const Prover& prover, const Position& position, const Goal& goal) {
  if (position.board() != prover.board() || position.rules() != prover.rules()) {
    throw RuleError(fmt::format("this prover is for {} {}, not for the position's board and rules",
                                name(prover.board()), name(prover.rules())));
  }
  search::check_shape(prover.board(), goal);
  for (const Anchor& anchor : {goal.from, goal.to}) {
    const Hole* hole = std::get_if<Hole>(&anchor);
    if (hole != nullptr && position.peg_at(*hole) != goal.attacker) {
      throw RuleError(fmt::format("there is no {} peg at {}", name(goal.attacker), name(*hole)));
    }
  }
}

}  // namespace

Prover::Prover(const Board& board, Rules rules, const ProverOptions& options)
    : engine_(with_word_count(board,
                              [&]<int Words>(std::integral_constant<int, Words>) {
                                return search::make_engine<Words>(board, rules, options);
                              })),
      keeps_proofs_(options.keep_proofs) {}

Prover::Prover(Prover&& other) noexcept = default;
Prover& Prover::operator=(Prover&& other) noexcept = default;
Prover::~Prover() = default;

const Board& Prover::board() const { return engine_->board(); }
Rules Prover::rules() const { return engine_->rules(); }
std::uint64_t Prover::nodes() const { return engine_->nodes(); }

Verdict Prover::prove(const Position& position, const Goal& goal, const Limits& limits) {
  check_question(*this, position, goal);
  return engine_->prove(position, goal, limits);
}

Verdict Prover::prove_move(const Position& position, Hole hole, const Goal& goal, const Limits& limits) {
  check_question(*this, position, goal);
  static_cast<void>(position.after({hole}));  // throws if the hole is not legal
  return engine_->prove_move(position, hole, goal, limits);
}

std::vector<Candidate> Prover::candidates(const Position& position, const Goal& goal) {
  check_question(*this, position, goal);
  return engine_->candidates(position, goal);
}

double Prover::estimate(const Position& position, const Goal& goal) {
  check_question(*this, position, goal);
  return engine_->estimate(position, goal);
}

void Prover::require_proofs() const {
  if (!keeps_proofs_) throw std::logic_error("lemmas need a prover that keeps its proofs");
}

LemmaList Prover::lemmas_of(std::span<const ProofHandle> proofs) const {
  require_proofs();
  for (const ProofHandle& proof : proofs) {
    if (!proof) throw std::invalid_argument("an unanswered question has no proof");
  }
  return engine_->lemmas_of(proofs);
}

std::vector<Lemma> Prover::take_new_lemmas(std::uint64_t min_nodes) {
  require_proofs();
  return engine_->take_new_lemmas(min_nodes);
}

void Prover::add_lemmas(std::uint64_t stream, std::span<const Lemma> lemmas, bool share) {
  require_proofs();
  engine_->add_lemmas(stream, lemmas, share);
}

void Prover::close_stream(std::uint64_t stream) { engine_->close_stream(stream); }

}  // namespace twixt
