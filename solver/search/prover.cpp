#include "solver/search/prover.hpp"

#include <fmt/format.h>

#include "solver/game/bitboard.hpp"
#include "solver/search/engine.hpp"
#include "solver/search/logic/lemma_shape.hpp"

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

std::uint64_t next_prover_serial() {
  static std::atomic<std::uint64_t> made = 0;
  return ++made;
}

}  // namespace

Prover::Prover(const Board& board, Rules rules, const ProverOptions& options)
    : engine_(with_word_count(board,
                              [&]<int Words>(std::integral_constant<int, Words>) {
                                return search::make_engine<Words>(board, rules, options);
                              })),
      keeps_proofs_(options.keep_proofs),
      streams_proofs_(options.stream_proofs),
      serial_(next_prover_serial()) {}

Prover::Prover(Prover&& other) noexcept = default;
Prover& Prover::operator=(Prover&& other) noexcept = default;
Prover::~Prover() = default;

const Board& Prover::board() const { return engine_->board(); }
Rules Prover::rules() const { return engine_->rules(); }
std::uint64_t Prover::nodes() const { return engine_->nodes(); }
std::uint64_t Prover::helper_nodes() const { return engine_->helper_nodes(); }

Verdict Prover::prove(const Position& position, const Goal& goal, const Limits& limits) {
  check_question(*this, position, goal);
  return engine_->prove(position, goal, limits);
}

Verdict Prover::prove_within(const Position& position, const Goal& goal, std::span<const Hole> holes,
                             const Limits& limits) {
  check_question(*this, position, goal);
  return engine_->prove_within(position, goal, holes, limits);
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

Progress Prover::take_progress(std::uint32_t first, std::uint64_t min_nodes) {
  if (!streams_proofs_) require_proofs();
  return engine_->take_progress(first, min_nodes);
}

void Prover::assume(std::span<const LemmaHead> summaries) { engine_->assume(summaries); }

void Prover::adopt(std::uint32_t first, std::span<const Lemma> lemmas) { engine_->adopt(first, lemmas); }

void Prover::end_adoption() { engine_->end_adoption(); }

void Prover::add_book(const PackedLemmas& lemmas) { engine_->add_book(lemmas); }

void Prover::add_guide(const PackedLemmas& lemmas) { engine_->add_guide(lemmas); }

Verdict Prover::consult(const Position& position, const Goal& goal) {
  check_question(*this, position, goal);
  return engine_->consult(position, goal);
}

Verdict Prover::follow(const ProofHandle& proof, const Position& position, Colour to_move) {
  check_question(*this, position, Goal::chain(to_move));
  return proof ? engine_->follow(proof, position, to_move) : Verdict{};
}

Progress Prover::templates(std::span<const ProofHandle> proofs,
                           const std::function<bool(const LemmaHead&)>& is_wanted) {
  require_proofs();
  return engine_->templates(proofs, is_wanted);
}

void Prover::require_proofs() const {
  if (!keeps_proofs_) throw std::logic_error("lemmas need a prover that keeps its proofs");
}

std::vector<std::uint32_t> Prover::for_each_lemma(std::span<const ProofHandle> proofs,
                                                  const LemmaSink& sink) const {
  require_proofs();
  for (const ProofHandle& proof : proofs) {
    if (!proof) throw std::invalid_argument("an unanswered question has no proof");
  }
  return engine_->for_each_lemma(proofs, sink);
}

}  // namespace twixt
