// The boundary between Prover and the code that is specialised by word count.
#pragma once

#include "solver/search/prover.hpp"

namespace twixt {

// Prover describes these functions, and has checked their arguments.
class Prover::Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  [[nodiscard]] virtual const Board& board() const = 0;
  [[nodiscard]] virtual Rules rules() const = 0;
  [[nodiscard]] virtual std::uint64_t nodes() const = 0;
  [[nodiscard]] virtual std::uint64_t helper_nodes() const = 0;
  virtual Verdict prove(const Position& position, const Goal& goal, const Limits& limits) = 0;
  virtual Verdict prove_within(const Position& position, const Goal& goal, std::span<const Hole> holes,
                               const Limits& limits) = 0;
  virtual Verdict prove_move(const Position& position, Hole hole, const Goal& goal, const Limits& limits) = 0;
  virtual std::vector<Candidate> candidates(const Position& position, const Goal& goal) = 0;
  virtual double estimate(const Position& position, const Goal& goal) = 0;
  virtual std::vector<std::uint32_t> for_each_lemma(std::span<const ProofHandle> proofs,
                                                    const LemmaSink& sink) const = 0;
  virtual Progress take_progress(std::uint32_t first, std::uint64_t min_nodes) = 0;
  virtual void assume(std::span<const LemmaHead> summaries) = 0;
  virtual void adopt(std::uint32_t first, std::span<const Lemma> lemmas) = 0;
  virtual void end_adoption() = 0;
  virtual void add_book(const PackedLemmas& lemmas) = 0;
  virtual void add_guide(const PackedLemmas& lemmas) = 0;
  virtual Verdict consult(const Position& position, const Goal& goal) = 0;
  virtual Verdict follow(const ProofHandle& proof, const Position& position, Colour to_move) = 0;
  virtual Progress templates(std::span<const ProofHandle> proofs,
                             const std::function<bool(const LemmaHead&)>& is_wanted) = 0;
};

namespace search {

// Each word count is compiled once, in a file of its own.
template <int Words>
std::unique_ptr<Prover::Engine> make_engine(const Board& board, Rules rules, const ProverOptions& options);

}  // namespace search
}  // namespace twixt
