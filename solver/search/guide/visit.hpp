// One stay of the search at one node: it works on the most promising move or split until the node is solved
// or the caller would rather look elsewhere.
#pragma once

#include "solver/search/guide/observer.hpp"
#include "solver/search/guide/split_search.hpp"

namespace twixt::search {

template <int Words>
class Visit {
 public:
  using Holes = Bitboard<Words>;
  using Ref = LemmaRef<Words>;

  Visit(Searcher<Words>& searcher, const Node<Words>& node, const BitGoal& goal, const OrientedKey& key,
        const Entry<Words>& entry, const Arrival<Words>& arrival)
      : searcher_(searcher),
        knowledge_(searcher.knowledge()),
        arena_(knowledge_.arena),
        node_(node),
        goal_(goal),
        key_(key),
        arrival_(arrival),
        plan_(entry.plan),
        earlier_work_(entry.work),
        first_node_(searcher.nodes()),
        moves_(arena_, node, goal) {}

  Result<Words> run(const Thresholds& thresholds) {
    if (Ref known = searcher_.lookup().from_patterns(node_, goal_, moves_, clues_)) return {known};
    while (!lemma_) {
      prospects_.note_work(work());
      gather_prospects();
      if (lemma_) break;
      if (prospects_.empty()) {
        lemma_ = knowledge_.reasoner.by_replies(node_, goal_, moves_, work());
        break;
      }
      estimate_ = prospects_.tally(plan_.at_first, spent_on_moves());
      if (has_many_refutations()) searcher_.check_limits();
      if (is_past(thresholds) || searcher_.must_return()) break;
      announce();
      if (arrival_.splits >= most_splits() || !try_split()) try_move(thresholds);
    }
    record();
    return {lemma_, estimate_};
  }

 private:
  [[nodiscard]] int most_splits() const {
    return knowledge_.precedents ? tuning::kMostGuidedSplits : tuning::kMostSplits;
  }

  [[nodiscard]] std::uint32_t work() const {
    return saturated(earlier_work_ + 1 + searcher_.nodes() - first_node_);
  }

  [[nodiscard]] bool is_past(const Thresholds& thresholds) const {
    const auto nodes = static_cast<float>(searcher_.nodes() - first_node_);
    return nodes >= thresholds.least_nodes &&
           (estimate_.logit < thresholds.low || estimate_.logit > thresholds.high);
  }

  // Choosing links that upset them all can then take as long as thousands of nodes.
  [[nodiscard]] bool has_many_refutations() const {
    constexpr std::size_t kMany = 64;
    return moves_.refutations().size() > kMany;
  }

  // The best moves that are still live. The longer a node takes, the more of them.
  void gather_prospects() {
    const std::size_t width =
        std::min(Plan::kHoles,
                 static_cast<std::size_t>(tuning::kFirstWidth +
                                          tuning::kWidening * static_cast<float>(std::bit_width(work()))));
    while (!lemma_ && prospects_.size() < width) {
      const Holes waiting = moves_.live() - taken_;
      if (waiting.none()) break;
      const auto end = plan_.holes.cbegin() + plan_.hole_count;
      const auto next =
          std::find_if(plan_.holes.cbegin(), end, [&](RankedHole r) { return waiting.test(r.hole); });
      if (next != end) {
        add_prospect(next->hole, next->rarity * kRarityUnit);
      } else if (prospects_.empty()) {
        advise();
      } else {
        break;
      }
    }
    if (lemma_ || !prospects_.empty() || !moves_.is_live(kPass)) return;
    if (!plan_.is_made) advise();
    add_prospect(kPass, 0);
  }

  [[nodiscard]] Holes first_pegs(const MustPlaySet<Words>& moves) const {
    Holes pegs;
    for (const auto& refutation : moves.refutations()) pegs |= knowledge_.maker.first_peg(*refutation.lemma);
    return pegs;
  }

  void advise() {
    clues_.threats = first_pegs(moves_);
    if (arrival_.trail.last != kPass) clues_.last_peg.set(arrival_.trail.last);
    if (arrival_.siblings != nullptr && !arrival_.siblings->refutations().empty()) {
      clues_.answers = first_pegs(*arrival_.siblings);
      clues_.answer_zone = arrival_.siblings->refutations().back().lemma->pattern.not_losers;
    }
    if (knowledge_.precedents) clues_.precedent = knowledge_.precedents->find(node_, goal_, moves_.live());
    const bool is_new = !plan_.is_made;
    searcher_.advisor().advise({node_, goal_, arrival_.trail}, moves_.live(), clues_, plan_);
    if (observer_ != nullptr && is_new) observer_->meet(key_, searcher_.advisor().graph());
  }

  void add_prospect(int hole, float rarity) {
    const std::optional<LinkSet<Words>> links = moves_.choose_links(hole);
    if (!links) return;
    Prospect<Words> move{hole, *links, rarity, Prospect<Words>::guess(plan_.at_first, rarity)};
    // No child of a new node can be in the table, short of a rare transposition that the visit will find.
    if (earlier_work_ != 0) {
      const Node<Words> next = node_.after(arena_, hole, *links);
      const Entry<Words> entry = searcher_.lookup().entry(next, goal_);
      if (entry.lemma) return learn(hole, entry.lemma);
      if (entry.plan.is_made) move.estimate = entry.estimate.for_opponent();
      move.spent = static_cast<float>(entry.work);
      move.visitors = entry.visitors;
    }
    if (hole != kPass) taken_.set(hole);
    prospects_.update(move);
    prospects_.push_back(move);
  }

  void learn(int hole, const Ref& lemma) {
    if (lemma->winner == node_.to_move) {
      lemma_ = knowledge_.reasoner.by_move(node_, hole, lemma, work());
      best_ = hole;
      if (observer_ != nullptr) observer_->win_by(key_, hole);
      return;
    }
    if (hole != kPass && lemma->work >= longest_refutation_) {
      best_ = hole;
      longest_refutation_ = lemma->work;
    }
    moves_.add(lemma, hole);
    const auto is_refuted = [&](const Prospect<Words>& move) {
      const bool refuted =
          !moves_.is_live(move.hole) || (arena_.relinks() && moves_.latest_refutes(move.hole, move.links));
      if (refuted && move.hole != kPass) taken_.reset(move.hole);
      return refuted;
    };
    prospects_.erase(std::remove_if(prospects_.begin(), prospects_.end(), is_refuted), prospects_.end());
  }

  [[nodiscard]] float spent_on_moves() const {
    return std::max(1.0F, static_cast<float>(work()) - plan_.splits[0].spent - plan_.splits[1].spent);
  }

  void try_move(const Thresholds& thresholds) {
    Prospect<Words>& move = prospects_.cheapest();
    const std::uint64_t before = searcher_.nodes();
    const Result<Words> result = searcher_.visit(node_.after(arena_, move.hole, move.links), goal_,
                                                 prospects_.thresholds_for(move, thresholds),
                                                 {{move.hole, arrival_.trail.last}, &moves_});
    const std::uint64_t nodes = searcher_.nodes() - before;
    if (observer_ != nullptr) observer_->try_move(key_, move.hole, nodes);
    if (result.lemma) return learn(move.hole, result.lemma);
    move.estimate = result.estimate.for_opponent();
    move.spent += static_cast<float>(nodes);
    prospects_.update(move);
  }

  // A split and the moves are two ways to show that the mover loses; the cheaper for its chance is taken.
  bool try_split() {
    const auto cost = [](const Split& split) { return split.nodes + tuning::kSpentShare * split.spent; };
    const auto price = [&](const Split& split) {
      return split.chance > 0 ? cost(split) / std::pow(split.chance, tuning::kChancePower) : kEndless;
    };
    Split& split = *std::ranges::min_element(plan_.splits, {}, price);
    if (split.chance <= 0 || !node_.pegs(opponent(node_.to_move)).test(split.peg)) return false;
    const float worth = tuning::kSplitFavour * (estimate_.loss + spent_on_moves()) *
                        std::pow(chance_of(-estimate_.logit), tuning::kSplitCaution);
    if (price(split) >= worth) return false;
    const float slack = worth * tuning::kSplitMargin / price(split);
    SplitSearch<Words> search(searcher_, node_, goal_, split, arrival_);
    const std::uint64_t before = searcher_.nodes();
    const auto parts =
        search.run(split.chance * std::pow(slack, -1 / tuning::kChancePower),
                   8 + cost(split) * std::min((slack - 1) / tuning::kSpentShare, tuning::kMostSplitGrowth));
    split.spent += static_cast<float>(searcher_.nodes() - before);
    if (observer_ != nullptr) observer_->try_split(key_, split.peg, parts ? 1 : split.chance);
    if (!parts) return true;
    lemma_ = knowledge_.maker.join(search.whole(), *parts, work());
    return true;
  }

  // Tells other threads that this node is taken, so that they lean towards its siblings.
  void announce() {
    if (is_announced_ || !searcher_.with_others()) return;
    is_announced_ = true;
    knowledge_.table.update(key_.key, [&](Entry<Words>& entry) {
      ++entry.visitors;
      write(entry);
    });
  }

  void write(Entry<Words>& entry) const {
    if (entry.lemma && !lemma_) return;
    entry.lemma = lemma_;
    entry.estimate = estimate_;
    entry.work = std::max(entry.work, work());
    entry.mirror = key_.mirror;
    entry.plan = plan_;
  }

  void record() {
    if (kChecksSteps && lemma_) knowledge_.reasoner.check(node_, *lemma_);
    if (lemma_) {
      knowledge_.publish(lemma_);
      searcher_.advisor().learn({node_, goal_, arrival_.trail}, plan_, best_,
                                lemma_->winner == node_.to_move ? 1 : tuning::kLostRate);
    }
    if (observer_ != nullptr) {
      const float chance = lemma_ ? static_cast<float>(lemma_->winner == node_.to_move)
                                  : chance_of(estimate_.logit / tuning::kSharpness);
      const Holes zone = lemma_ ? lemma_->pattern.zone() : Holes{};
      observer_->leave(key_, work(), {zone.words.data(), lemma_ ? zone.words.size() : 0}, chance);
    }
    knowledge_.table.update(key_.key, [&](Entry<Words>& entry) {
      if (is_announced_ && entry.visitors > 0) --entry.visitors;
      write(entry);
    });
  }

  Searcher<Words>& searcher_;
  Knowledge<Words>& knowledge_;
  const Arena<Words>& arena_;
  Observer* observer_ = knowledge_.options.observer;
  const Node<Words>& node_;
  const BitGoal& goal_;
  OrientedKey key_;
  const Arrival<Words>& arrival_;
  Plan plan_;
  std::uint32_t earlier_work_;
  std::uint64_t first_node_;
  MustPlaySet<Words> moves_;
  Clues<Words> clues_;
  Prospects<Words> prospects_;
  Holes taken_;  // the prospects' holes
  Ref lemma_;
  int best_ = kPass;                      // the move that won, or else held out longest
  std::uint64_t longest_refutation_ = 3;  // shorter ones teach nothing
  Estimate estimate_;
  bool is_announced_ = false;
};

template <int Words>
Result<Words> Searcher<Words>::visit(const Node<Words>& node, const BitGoal& goal,
                                     const Thresholds& thresholds, const Arrival<Words>& arrival) {
  count_node();
  if (Ref lemma = lookup_.at_sight(node, goal)) return {lemma};
  const OrientedKey key = knowledge_.keys.key_of(node, goal);
  const Entry<Words> entry = lookup_.entry(node, goal, key);
  if (entry.lemma) return {entry.lemma};
  const std::uint64_t outer_last = last_node_;
  if (thresholds.most_nodes < static_cast<float>(outer_last - std::min(outer_last, nodes_)) / 1.01F) {
    last_node_ = nodes_ + static_cast<std::uint64_t>(thresholds.most_nodes);
  }
  Result<Words> result = Visit<Words>(*this, node, goal, key, entry, arrival).run(thresholds);
  last_node_ = outer_last;
  return result;
}

}  // namespace twixt::search
