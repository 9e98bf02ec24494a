// The engine for boards that fit a given number of words.
#pragma once

#include <unordered_map>

#include "solver/game/link_choices.hpp"
#include "solver/search/engine.hpp"
#include "solver/search/guide/threads.hpp"
#include "solver/search/logic/lemma_exchange.hpp"
#include "solver/search/store/book_shelf.hpp"

namespace twixt::search {

template <int Words>
class WordsEngine final : public Prover::Engine {
 public:
  using Ref = LemmaRef<Words>;

  WordsEngine(const Board& board, Rules rules, const ProverOptions& options)
      : knowledge_(board, rules, options),
        arena_(knowledge_.arena),
        lookup_(knowledge_),
        threads_(knowledge_),
        exchange_(arena_, knowledge_.maker, options.keep_proofs),
        books_(knowledge_) {}

  [[nodiscard]] const Board& board() const override { return arena_.board(); }
  [[nodiscard]] Rules rules() const override { return arena_.rules; }
  [[nodiscard]] std::uint64_t nodes() const override { return nodes_; }
  [[nodiscard]] std::uint64_t helper_nodes() const override { return threads_.helper_nodes(); }

  Verdict prove(const Position& position, const Goal& goal, const Limits& limits) override {
    Watch watch(limits, nodes_);
    const Node<Words> node = Node<Words>::of(arena_, position);
    const BitGoal bit_goal = BitGoal::of(board(), goal);
    const Ref proved = answer(node, bit_goal, watch);
    Verdict verdict = verdict_of(position, proved, watch.nodes());
    verdict.from_book = is_from_book_;
    if (verdict.winner) return verdict;
    const Estimate estimate = lookup_.entry(node, bit_goal).estimate;
    verdict.to_win = estimate.win / chance_of(estimate.logit);
    verdict.to_lose = estimate.loss / chance_of(-estimate.logit);
    return verdict;
  }

  Verdict prove_within(const Position& position, const Goal& goal, std::span<const Hole> holes,
                       const Limits& limits) override {
    Watch watch(limits, nodes_);
    const Node<Words> node = Node<Words>::of(arena_, position);
    const Colour defender = opponent(goal.attacker);
    const Ref proved =
        answer(node.ceded(arena_, defender, arena_.holes() - Placer<Words>(arena_).holes(holes)),
               BitGoal::of(board(), goal), watch);
    if (!proved || proved->fits(arena_, node)) return verdict_of(position, proved, watch.nodes());
    // Under `no-removal` even the attacker may have leant on the defender's pegs, and has then shown nothing.
    return {.winner = defender, .nodes = watch.nodes()};
  }

  Verdict prove_move(const Position& position, Hole hole, const Goal& goal, const Limits& limits) override {
    Watch watch(limits, nodes_);
    const Node<Words> node = Node<Words>::of(arena_, position);
    const BitGoal bit_goal = BitGoal::of(board(), goal);
    const int index = board().index(hole);
    MustPlaySet<Words> moves(arena_, node, bit_goal);
    Verdict verdict;
    bool is_all_from_book = true;
    while (const std::optional<LinkSet<Words>> links = moves.choose_links(index)) {
      const Ref proved = answer(node.after(arena_, index, *links), bit_goal, watch);
      verdict = verdict_of(position, nullptr, watch.nodes());
      if (!proved) break;
      verdict.winner = proved->winner;
      verdict.zone = zone_of(*proved, position.after({hole}));
      verdict.proof = knowledge_.maker.handle(proved);
      verdict.from_book = is_all_from_book = is_all_from_book && is_from_book_;
      verdict.height = proved->height;
      verdict.work = proved->work;
      if (proved->winner == node.to_move)
        verdict.move = move_including_links(position, hole, exchange_.list(proved->pattern.present));
      if (proved->winner == node.to_move || !arena_.relinks()) break;
      moves.add(proved, index);
    }
    return verdict;
  }

  std::vector<Candidate> candidates(const Position& position, const Goal& goal) override {
    const Node<Words> node = Node<Words>::of(arena_, position);
    const BitGoal bit_goal = BitGoal::of(board(), goal);
    MustPlaySet<Words> moves(arena_, node, bit_goal);
    if (position.winner()) return {};
    books_.file();
    Clues<Words> clues;
    for (const Ref& proved :
         {lookup_.at_sight(node, bit_goal), lookup_.from_patterns(node, bit_goal, moves, clues)}) {
      if (proved && proved->winner != node.to_move) return {};
    }
    threads_.advisor().guess(node, bit_goal, moves.live(), clues);
    std::vector<RankedHole> holes = threads_.advisor().rank(moves.live(), board().area());
    for (const RankedHole ranked : holes) refute_from_memory(node, bit_goal, moves, ranked.hole);

    std::vector<Candidate> result;
    double total = 0;
    for (const RankedHole ranked : holes) {
      const auto links = moves.is_live(ranked.hole) ? moves.choose_links(ranked.hole) : std::nullopt;
      if (!links) continue;
      result.push_back({move_with_links(position, board().hole(ranked.hole), exchange_.list(*links)),
                        std::exp(-ranked.rarity * kRarityUnit)});
      const Entry<Words> entry = lookup_.entry(node.after(arena_, ranked.hole, *links), bit_goal);
      if (!entry.lemma && entry.plan.is_made) {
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
    MustPlaySet<Words> moves(arena_, node, bit_goal);
    Ref proved = books_.consult(node, bit_goal);
    Clues<Words> clues;
    if (!proved) proved = lookup_.remembered(node, bit_goal, moves, clues);
    if (proved) return proved->winner == goal.attacker ? 1 : 0;
    const Entry<Words> entry = lookup_.entry(node, bit_goal);
    const float logit = entry.plan.is_made
                            ? entry.estimate.logit
                            : threads_.advisor().guess(node, bit_goal, moves.live(), clues).win_logit;
    return chance_of(node.to_move == goal.attacker ? logit : -logit);
  }

  void add_book(const PackedLemmas& lemmas) override { books_.add(lemmas); }
  void add_guide(const PackedLemmas& lemmas) override { knowledge_.add_guide(lemmas); }

  Verdict consult(const Position& position, const Goal& goal) override {
    const BitGoal bit_goal = BitGoal::of(board(), goal);
    const Ref proved = books_.consult(Node<Words>::of(arena_, position), bit_goal);
    Verdict verdict = verdict_of(position, knowledge_.maker.about(bit_goal, proved), 0);
    verdict.from_book = proved != nullptr;
    return verdict;
  }

  Verdict follow(const ProofHandle& proof, const Position& position, Colour to_move) override {
    Node<Words> node = Node<Words>::of(arena_, position);
    node.to_move = to_move;
    if (!knowledge_.options.keep_proofs && !lemma_in(proof)->keeps_premises) return {};
    return verdict_of(position, Descent<Words>(arena_, knowledge_.maker, node).from(lemma_in(proof)), 0);
  }

  std::vector<std::uint32_t> for_each_lemma(std::span<const ProofHandle> proofs,
                                            const LemmaSink& sink) const override {
    Writing writing;
    std::vector<std::uint32_t> roots;
    for (const ProofHandle& proof : proofs) roots.push_back(write(lemma_in(proof), sink, writing));
    return roots;
  }

  Progress templates(std::span<const ProofHandle> proofs,
                     const std::function<bool(const LemmaHead&)>& is_wanted) override {
    Progress progress;
    Writing writing;
    const auto add = [&](const Ref& lemma) {
      progress.summaries.push_back(exchange_.head_of(lemma));
      progress.summaries.back().number = write(
          lemma, [&](const Lemma& one) { progress.lemmas.push_back(one); }, writing);
    };
    std::vector<Ref> chosen = knowledge_.templates.learned();
    std::erase_if(chosen, [&](const Ref& lemma) { return !is_wanted(exchange_.head_of(lemma)); });
    for (const ProofHandle& proof : proofs) chosen.push_back(knowledge_.maker.opened(lemma_in(proof), false));
    for (const Ref& lemma : chosen) {
      const bool moves = lemma->turn == Turn::Winner;
      if (!is_template(*lemma) || (moves ? lemma->next->turn : lemma->turn) != Turn::Loser) continue;
      add(lemma);
      if (moves) add(lemma->next);
    }
    return progress;
  }

  Progress take_progress(std::uint32_t first, std::uint64_t min_nodes) override {
    const auto mark_of = [](const BitLemma<Words>& proved) -> std::uint32_t& { return proved.stream_mark; };
    Progress progress{first};
    const auto collect = [&](Lemma&& lemma) { progress.lemmas.push_back(std::move(lemma)); };
    typename LemmaExchange<Words>::CopyMarks copies;
    const BitLemma<Words>* previous = nullptr;
    for (const Ref& proved : knowledge_.outbox.take(min_nodes)) {
      exchange_.write(proved, collect, first, mark_of, copies);
      // A costly answer is in the outbox twice.
      if (std::exchange(previous, &*proved) != &*proved && proved->turn != Turn::Either)
        progress.summaries.push_back(exchange_.head_of(proved));
    }
    return progress;
  }

  void assume(std::span<const LemmaHead> summaries) override {
    for (const LemmaHead& head : summaries) {
      knowledge_.file(exchange_.read(head));
      if (!threads_.is_searching()) knowledge_.make_room();  // else the search soon will
    }
  }

  void adopt(std::uint32_t first, std::span<const Lemma> lemmas) override {
    if (first < adopted_.size()) throw RuleError("a lemma's number is taken");
    adopted_.resize(first);
    for (const Lemma& lemma : lemmas) {
      const Ref proved = adopted_.emplace_back(exchange_.read(lemma, adopted_));
      proved->stream_mark = static_cast<std::uint32_t>(adopted_.size());
      if (proved->turn != Turn::Either) knowledge_.file(proved);
    }
  }

  void end_adoption() override { std::vector<Ref>().swap(adopted_); }

 private:
  struct Writing {
    std::unordered_map<const BitLemma<Words>*, std::uint32_t> marks;
    typename LemmaExchange<Words>::CopyMarks copies;
    std::uint32_t count = 0;
  };

  std::uint32_t write(const Ref& proved, const LemmaSink& sink, Writing& writing) const {
    const auto mark_of = [&](const BitLemma<Words>& lemma) -> std::uint32_t& {
      return writing.marks[&lemma];
    };
    return exchange_.write(proved, sink, writing.count, mark_of, writing.copies);
  }

  static Ref lemma_in(const ProofHandle& proof) {
    return std::static_pointer_cast<const BitLemma<Words>>(proof);
  }

  Ref answer(const Node<Words>& node, const BitGoal& goal, Watch& watch) {
    Ref proved = books_.consult(node, goal);
    is_from_book_ = proved != nullptr;
    if (!proved) {
      watch.check();
      // On a large board hardly any question is small.
      knowledge_.open_library_after(goal.is_local() || Words > 4 ? UINT64_MAX : watch.nodes_in_all());
      if (!watch.is_over()) books_.file();
      proved = threads_.prove(node, goal, watch);
    }
    proved = knowledge_.maker.about(goal, proved);
    if (proved && (knowledge_.options.keep_proofs || knowledge_.options.stream_proofs))
      knowledge_.outbox.add_answer(proved);
    return proved;
  }

  // Some patterns fit only once the move is made.
  void refute_from_memory(const Node<Words>& node, const BitGoal& goal, MustPlaySet<Words>& moves, int hole) {
    while (moves.is_live(hole)) {
      const std::optional<LinkSet<Words>> links = moves.choose_links(hole);
      if (!links) return;
      const Node<Words> next = node.after(arena_, hole, *links);
      MustPlaySet<Words> replies(arena_, next, goal);
      Clues<Words> clues;
      const Ref proved = lookup_.remembered(next, goal, replies, clues);
      if (!proved) return;
      // The search might take long to come to this move, so it is told of the win.
      if (proved->winner == node.to_move)
        return knowledge_.file(knowledge_.reasoner.by_move(node, hole, proved, proved->work));
      moves.add(proved, hole);
    }
  }

  [[nodiscard]] std::optional<Move> move_of(const Ref& proved, const Position& position) const {
    const auto [hole, links] = exchange_.first_move(proved);
    if (!hole || position.winner()) return std::nullopt;
    return move_including_links(position, *hole, links);
  }

  // Guards that only a later turn of the loser's would choose show as the holes that make a forbidden link.
  [[nodiscard]] std::vector<Hole> zone_of(const BitLemma<Words>& proved, const Position& position) const {
    const Node<Words> node = Node<Words>::of(arena_, position);
    const Colour loser = opponent(proved.winner);
    const auto spoilers = arena_.step(node.pegs(loser), proved.pattern.absent - node.barred(arena_, loser));
    std::vector<Hole> zone;
    for (const int hole : (proved.pattern.zone() | spoilers) - node.occupied())
      zone.push_back(board().hole(hole));
    return zone;
  }

  [[nodiscard]] Verdict verdict_of(const Position& position, const Ref& proved, std::uint64_t nodes) const {
    if (!proved) return {.nodes = nodes};
    return {.winner = proved->winner,
            .move = move_of(proved, position),
            .zone = zone_of(*proved, position),
            .proof = knowledge_.maker.handle(proved),
            .nodes = nodes,
            .height = proved->height,
            .work = proved->work,
            .uses_templates = proved->rests_on_copy};
  }

  Knowledge<Words> knowledge_;
  const Arena<Words>& arena_;
  Lookup<Words> lookup_;
  Threads<Words> threads_;
  LemmaExchange<Words> exchange_;
  BookShelf<Words> books_;
  bool is_from_book_ = false;  // the latest answer
  std::atomic<std::uint64_t> nodes_ = 0;
  std::vector<Ref> adopted_;  // by number
};

template <int Words>
std::unique_ptr<Prover::Engine> make_engine(const Board& board, Rules rules, const ProverOptions& options) {
  return std::make_unique<WordsEngine<Words>>(board, rules, options);
}

}  // namespace twixt::search
