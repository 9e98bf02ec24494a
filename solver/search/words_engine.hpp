// The engine for boards that fit a given number of words.
#pragma once

#include "solver/game/link_choices.hpp"
#include "solver/search/engine.hpp"
#include "solver/search/lemma_exchange.hpp"
#include "solver/search/threads.hpp"

namespace twixt::search {

template <int Words>
class WordsEngine final : public Prover::Engine {
 public:
  using Ref = FactRef<Words>;

  WordsEngine(const Board& board, Rules rules, const ProverOptions& options)
      : knowledge_(board, rules, options),
        arena_(knowledge_.arena),
        recall_(knowledge_),
        threads_(knowledge_),
        exchange_(knowledge_) {}

  [[nodiscard]] const Board& board() const override { return arena_.board(); }
  [[nodiscard]] Rules rules() const override { return arena_.rules; }
  [[nodiscard]] std::uint64_t nodes() const override { return nodes_; }

  Verdict prove(const Position& position, const Goal& goal, const Limits& limits) override {
    Watch watch(limits, nodes_);
    const Node<Words> node = Node<Words>::of(arena_, position);
    const BitGoal bit_goal = BitGoal::of(board(), goal);
    Verdict verdict = verdict_of(position, answer(node, bit_goal, watch), watch);
    if (verdict.winner) return verdict;
    const Estimate estimate = recall_.entry(node, bit_goal).estimate;
    verdict.to_win = estimate.win / chance_of(estimate.logit);
    verdict.to_lose = estimate.loss / chance_of(-estimate.logit);
    return verdict;
  }

  Verdict prove_move(const Position& position, Hole hole, const Goal& goal, const Limits& limits) override {
    Watch watch(limits, nodes_);
    const Node<Words> node = Node<Words>::of(arena_, position);
    const BitGoal bit_goal = BitGoal::of(board(), goal);
    const int index = board().index(hole);
    MustPlay<Words> moves(arena_, node, bit_goal);
    Verdict verdict;
    while (const std::optional<LinkSet<Words>> links = moves.choose_links(index)) {
      const Ref fact = answer(node.after(arena_, index, *links), bit_goal, watch);
      verdict = verdict_of(position, nullptr, watch);
      if (!fact) break;
      verdict.winner = fact->winner;
      verdict.zone = zone_of(*fact, position.after({hole}));
      verdict.proof = fact;
      if (fact->winner == node.to_move)
        verdict.move = move_including_links(position, hole, exchange_.list(fact->pattern.present));
      if (fact->winner == node.to_move || !arena_.relinks()) break;
      moves.add(fact, index);
    }
    return verdict;
  }

  std::vector<Candidate> candidates(const Position& position, const Goal& goal) override {
    const Node<Words> node = Node<Words>::of(arena_, position);
    const BitGoal bit_goal = BitGoal::of(board(), goal);
    MustPlay<Words> moves(arena_, node, bit_goal);
    if (position.winner()) return {};
    for (const Ref& fact : {recall_.at_sight(node, bit_goal), recall_.from_patterns(node, bit_goal, moves)}) {
      if (fact && fact->winner != node.to_move) return {};
    }
    threads_.advisor().guess(node, bit_goal, moves.live());
    std::vector<RankedHole> holes = threads_.advisor().rank(moves.live(), board().area());
    for (const RankedHole ranked : holes) refute_from_memory(node, bit_goal, moves, ranked.hole);

    std::vector<Candidate> result;
    double total = 0;
    for (const RankedHole ranked : holes) {
      const auto links = moves.is_live(ranked.hole) ? moves.choose_links(ranked.hole) : std::nullopt;
      if (!links) continue;
      result.push_back({move_with_links(position, board().hole(ranked.hole), exchange_.list(*links)),
                        std::exp(-ranked.rarity * kRarityUnit)});
      const Entry<Words> entry = recall_.entry(node.after(arena_, ranked.hole, *links), bit_goal);
      if (!entry.fact && entry.plan.is_made) {
        result.back().nodes = entry.work;
        result.back().to_win = entry.estimate.loss / chance_of(-entry.estimate.logit);
        result.back().to_refute = entry.estimate.win / chance_of(entry.estimate.logit);
      }
      total += result.back().share;
    }
    for (Candidate& candidate : result) candidate.share /= total;
    return result;
  }

  double estimate(const Position& position, const Goal& goal) override {
    const Node<Words> node = Node<Words>::of(arena_, position);
    const BitGoal bit_goal = BitGoal::of(board(), goal);
    MustPlay<Words> moves(arena_, node, bit_goal);
    if (const Ref fact = recall_.remembered(node, bit_goal, moves))
      return fact->winner == goal.attacker ? 1 : 0;
    const Entry<Words> entry = recall_.entry(node, bit_goal);
    const float logit = entry.plan.is_made ? entry.estimate.logit
                                           : threads_.advisor().guess(node, bit_goal, moves.live()).win_logit;
    return chance_of(node.to_move == goal.attacker ? logit : -logit);
  }

  std::vector<std::uint32_t> for_each_lemma(std::span<const ProofHandle> proofs,
                                            const LemmaSink& sink) const override {
    std::unordered_map<const Fact<Words>*, std::uint32_t> marks;
    const auto mark_of = [&](const Fact<Words>& fact) -> std::uint32_t& { return marks[&fact]; };
    std::vector<std::uint32_t> roots;
    std::uint32_t count = 0;
    for (const ProofHandle& proof : proofs) {
      roots.push_back(exchange_.write(*static_cast<const Fact<Words>*>(proof.get()), sink, count, mark_of));
    }
    return roots;
  }

  Progress take_progress(std::uint32_t first, std::uint64_t min_nodes) override {
    const auto mark_of = [](const Fact<Words>& fact) -> std::uint32_t& { return fact.stream_mark; };
    Progress progress{first};
    const auto collect = [&](Lemma&& lemma) { progress.lemmas.push_back(std::move(lemma)); };
    const Fact<Words>* previous = nullptr;
    for (const Ref& fact : knowledge_.outbox.take(min_nodes)) {
      exchange_.write(*fact, collect, first, mark_of);
      // A costly answer is in the outbox twice.
      if (std::exchange(previous, &*fact) != &*fact && fact->turn != Turn::Either)
        progress.summaries.push_back(exchange_.summary_of(*fact));
    }
    return progress;
  }

  void assume(std::span<const Summary> summaries) override {
    for (const Summary& summary : summaries) {
      knowledge_.file(exchange_.read(summary));
      knowledge_.make_room();
    }
  }

  void adopt(std::uint32_t first, std::span<const Lemma> lemmas) override {
    if (first < adopted_.size()) throw RuleError("a lemma's number is taken");
    adopted_.resize(first);
    for (const Lemma& lemma : lemmas) {
      const Ref fact = adopted_.emplace_back(exchange_.read(lemma, adopted_));
      fact->stream_mark = static_cast<std::uint32_t>(adopted_.size());
      if (fact->turn != Turn::Either) knowledge_.file(fact);
    }
  }

  void end_adoption() override { std::vector<Ref>().swap(adopted_); }

 private:
  Ref answer(const Node<Words>& node, const BitGoal& goal, Watch& watch) {
    Ref fact = knowledge_.maker.about(goal, threads_.prove(node, goal, watch));
    if (fact && (knowledge_.options.keep_proofs || knowledge_.options.stream_proofs))
      knowledge_.outbox.add_answer(fact);
    return fact;
  }

  // Some patterns fit only once the move is made.
  void refute_from_memory(const Node<Words>& node, const BitGoal& goal, MustPlay<Words>& moves, int hole) {
    while (moves.is_live(hole)) {
      const std::optional<LinkSet<Words>> links = moves.choose_links(hole);
      if (!links) return;
      const Node<Words> next = node.after(arena_, hole, *links);
      MustPlay<Words> replies(arena_, next, goal);
      const Ref fact = recall_.remembered(next, goal, replies);
      if (!fact) return;
      // The search might take long to come to this move, so it is told of the win.
      if (fact->winner == node.to_move)
        return knowledge_.file(knowledge_.reasoner.by_move(node, hole, fact, fact->work));
      moves.add(fact, hole);
    }
  }

  [[nodiscard]] std::optional<Move> move_of(const Fact<Words>& fact, const Position& position) const {
    const auto [hole, links] = exchange_.first_move(fact);
    if (!hole || position.winner()) return std::nullopt;
    return move_including_links(position, *hole, links);
  }

  // Guards that only a later turn of the loser's would choose show as the holes that make a forbidden link.
  [[nodiscard]] std::vector<Hole> zone_of(const Fact<Words>& fact, const Position& position) const {
    const Node<Words> node = Node<Words>::of(arena_, position);
    const Colour loser = opponent(fact.winner);
    const auto spoilers = arena_.step(node.pegs(loser), fact.pattern.absent - node.barred(arena_, loser));
    std::vector<Hole> zone;
    for (const int hole : (fact.pattern.zone() | spoilers) - node.occupied())
      zone.push_back(board().hole(hole));
    return zone;
  }

  [[nodiscard]] Verdict verdict_of(const Position& position, const Ref& fact, const Watch& watch) const {
    if (!fact) return {.nodes = watch.nodes()};
    return {fact->winner, move_of(*fact, position), zone_of(*fact, position), fact, watch.nodes()};
  }

  Knowledge<Words> knowledge_;
  const Arena<Words>& arena_;
  Recall<Words> recall_;
  Threads<Words> threads_;
  LemmaExchange<Words> exchange_;
  std::atomic<std::uint64_t> nodes_ = 0;
  std::vector<Ref> adopted_;  // by number
};

template <int Words>
std::unique_ptr<Prover::Engine> make_engine(const Board& board, Rules rules, const ProverOptions& options) {
  return std::make_unique<WordsEngine<Words>>(board, rules, options);
}

}  // namespace twixt::search
