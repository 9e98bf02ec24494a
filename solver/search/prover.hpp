// The search, behind types that do not depend on the board's size.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "solver/search/limits.hpp"
#include "solver/search/options.hpp"
#include "solver/search/progress.hpp"

namespace twixt {

// A lemma inside the prover that made it. It may outlive that prover, but no other can use it.
using ProofHandle = std::shared_ptr<const void>;

struct Verdict {
  std::optional<Colour> winner{};  // empty if a limit was reached
  // A move that keeps the win, if the winner is to move. Empty where the goal is already decided on the
  // board, or the winner passes.
  std::optional<Move> move{};
  std::vector<Hole> zone{};  // the vacant holes that the proof needs
  ProofHandle proof{};
  std::uint64_t nodes = 0;
  // After `prove` reached a limit: guesses at the nodes needed to show that the mover wins, or loses.
  double to_win = 0;
  double to_lose = 0;
  int height = 0;          // roughly the most pegs that play by this proof takes
  std::uint32_t work = 0;  // the nodes that the proof took when it was first found
  bool from_book = false;
  bool uses_templates = false;  // a part of the proof was made for another place
};

struct Candidate {
  Move move;
  double share = 0;  // the model's belief that this is the move to play; the shares add up to about 1
  // If the search has been there: the nodes spent, and its guesses at those needed to win or to refute it.
  std::uint64_t nodes = 0;
  double to_win = 0;
  double to_refute = 0;
};

class PackedLemmas;

using LemmaSink = std::function<void(const Lemma&)>;

// Answers yes-or-no questions on one board under one rule set, and remembers what it has proved.
// One thread at a time may use a prover; it starts its own helpers.
class Prover {
 public:
  // Throws RuleError if the board is too large.
  Prover(const Board& board, Rules rules, const ProverOptions& options = {});
  Prover(Prover&& other) noexcept;
  Prover& operator=(Prover&& other) noexcept;
  ~Prover();

  [[nodiscard]] const Board& board() const;
  [[nodiscard]] Rules rules() const;
  [[nodiscard]] std::uint64_t nodes() const;
  [[nodiscard]] std::uint64_t helper_nodes() const;  // of those, the ones on threads that it started
  [[nodiscard]] bool keeps_proofs() const { return keeps_proofs_; }
  // No two provers of one process have the same.
  [[nodiscard]] std::uint64_t serial() const { return serial_; }

  // Who wins `goal` from `position`. Asking again after a limit carries on where the search stopped.
  // Throws RuleError if the position is of another board or rule set, or an anchor is not the attacker's.
  Verdict prove(const Position& position, const Goal& goal, const Limits& limits = {});

  // The same if the attacker may use only `holes`, and the defender has pegs in all other vacant ones. A win
  // of the attacker's holds for the position itself; one of the defender's says nothing about it.
  Verdict prove_within(const Position& position, const Goal& goal, std::span<const Hole> holes,
                       const Limits& limits = {});

  // Who wins `goal` if the mover must take `hole`, with the best links. If the mover does, `move` is that
  // choice. `proof` and `zone` are those of the position after it, or after the last choice refuted.
  // Throws RuleError if the hole is not legal.
  Verdict prove_move(const Position& position, Hole hole, const Goal& goal, const Limits& limits = {});

  // The moves that nothing proved so far refutes, most promising first, with one link choice for each hole.
  // It does not search. Refuting them all may uncover further link choices; when none is left, `prove`
  // answers at once. So it does if one of them is known to win.
  std::vector<Candidate> candidates(const Position& position, const Goal& goal);

  // A guess, from 0 to 1, at the attacker's chance of winning `goal`. Good for ordering work only.
  double estimate(const Position& position, const Goal& goal);

  // The lemmas not handed out before that answered a question or took at least `min_nodes` nodes, and their
  // premises, numbered from `first`. Costly lemmas are collected from the first call on, so call it once
  // before searching. Needs `stream_proofs` or `keep_proofs`.
  Progress take_progress(std::uint32_t first, std::uint64_t min_nodes);

  // Takes lemmas on trust, without their proofs; new lemmas cite them by their numbers. `for_each_lemma`
  // cannot follow such a citation. Throws RuleError if a lemma's head is malformed.
  void assume(std::span<const LemmaHead> summaries);

  // The same with proofs: `lemmas` are numbered from `first`, and their premises were adopted before.
  void adopt(std::uint32_t first, std::span<const Lemma> lemmas);
  // Lets the adopted lemmas be forgotten like any others. Later ones cannot have them as premises.
  void end_adoption();

  // Takes the lemmas of a checked certificate of this board and rule set. They answer before any search, and
  // are never forgotten.
  void add_book(const PackedLemmas& lemmas);

  // Takes the lemmas of a certificate of this board, under any rule set, as advice on where to search. They
  // need not be true. Throws RuleError if one is malformed.
  void add_guide(const PackedLemmas& lemmas);

  // What the books say, with no search; no winner if they do not cover the position.
  Verdict consult(const Position& position, const Goal& goal);

  // What `proof` says about a later position, with no search; no winner if play has left it. `to_move` may
  // differ from the position's, after a pass. Without `keep_proofs` only a book's proof can be followed.
  Verdict follow(const ProofHandle& proof, const Position& position, Colour to_move);

  // The templates among `proofs`, and those learned so far that are wanted, with their proofs. Needs
  // `keep_proofs`.
  Progress templates(std::span<const ProofHandle> proofs,
                     const std::function<bool(const LemmaHead&)>& is_wanted);

  // Passes on everything that `proofs` rest on, each lemma after its premises, and returns the number of
  // each proof's lemma. Needs `keep_proofs`.
  std::vector<std::uint32_t> for_each_lemma(std::span<const ProofHandle> proofs, const LemmaSink& sink) const;

  class Engine;

 private:
  void require_proofs() const;

  std::unique_ptr<Engine> engine_;
  bool keeps_proofs_;
  bool streams_proofs_;
  std::uint64_t serial_;
};

}  // namespace twixt
