// One stay of the search at one node: it works on the most promising move or split until the node is solved
// or looks harder than the caller allows.
#pragma once

#include <boost/container/static_vector.hpp>

#include "solver/search/observer.hpp"
#include "solver/search/split_search.hpp"

namespace twixt::search {

template <int Words>
class Visit {
 public:
  using Holes = Bitboard<Words>;
  using Ref = FactRef<Words>;

  Visit(Searcher<Words>& searcher, const Node<Words>& node, const BitGoal& goal, const OrientedKey& key,
        const Entry<Words>& entry)
      : searcher_(searcher),
        knowledge_(searcher.knowledge()),
        arena_(knowledge_.arena),
        node_(node),
        goal_(goal),
        key_(key),
        plan_(entry.plan),
        earlier_work_(entry.work),
        first_node_(searcher.nodes()),
        moves_(arena_, node, goal) {}

  Result<Words> run(Effort limit, int splits) {
    if (Ref known = searcher_.recall().from_patterns(node_, goal_, moves_)) return {known};
    while (!fact_) {
      gather_children();
      if (fact_) break;
      if (children_.empty()) {
        fact_ = knowledge_.reasoner.by_replies(node_, goal_, moves_, work());
        break;
      }
      tally();
      if (effort_.win >= limit.win || effort_.loss >= limit.loss || searcher_.must_return()) break;
      announce();
      if (splits >= kMostSplits || !try_split(limit, splits)) try_move(limit);
    }
    record();
    return {fact_, effort_};
  }

 private:
  static constexpr std::size_t kWidth = 8;
  static constexpr int kMostSplits = 4;  // in a row: two goals can each be split into the other
  static constexpr float kMostEffort = kEndless / 1000;  // an open node must stay below the root's limit

  struct Child {
    int hole = kPass;
    LinkSet<Words> links;
    Effort effort;   // for the opponent, who is to move there
    float bias = 1;  // makes moves that the model doubts look harder to win with
  };

  [[nodiscard]] std::uint32_t work() const {
    return static_cast<std::uint32_t>(
        std::min<std::uint64_t>(earlier_work_ + 1 + searcher_.nodes() - first_node_, UINT32_MAX));
  }

  // Fills the window of moves under search with the best that are still live.
  void gather_children() {
    while (!fact_ && children_.size() < std::min<std::size_t>(kWidth, TUNE(width, 4))) {
      const Holes waiting = moves_.live() - taken_;
      if (waiting.none()) break;
      const auto* end = plan_.holes.cbegin() + plan_.hole_count;
      const auto* next =
          std::find_if(plan_.holes.cbegin(), end, [&](RankedHole r) { return waiting.test(r.hole); });
      if (next != end) {
        add_child(next->hole, next->rarity * kRarityUnit);
      } else if (children_.empty()) {
        advise();
      } else {
        break;
      }
    }
    if (fact_ || !children_.empty() || !moves_.is_live(kPass)) return;
    if (!plan_.is_made) advise();
    add_child(kPass, 0);
  }

  void advise() {
    if (observer_ != nullptr && !plan_.is_made)
      observer_->meet(key_, situation_of(node_, goal_, moves_.live()));
    searcher_.advisor().advise(node_, goal_, moves_.live(), plan_);
  }

  void add_child(int hole, float rarity) {
    const std::optional<LinkSet<Words>> links = moves_.choose_links(hole);
    if (!links) return;
    Child child{hole,
                *links,
                {plan_.at_first.loss * std::exp(-TUNE(beta, 0.5) * std::min<float>(rarity, TUNE(maxrare, 5))),
                 plan_.at_first.win * std::exp(TUNE(alpha, 0.3) * rarity),
                 1 - plan_.at_first.chance * std::exp(-0.5F * rarity)},
                std::exp(TUNE(bias, 0.5) * rarity)};
    // No child of a new node can be in the table, short of a rare transposition that the visit will find.
    if (earlier_work_ != 0) {
      const Node<Words> next = node_.after(arena_, hole, *links);
      const Entry<Words> entry = searcher_.recall().entry(next, goal_, knowledge_.keys.key_of(next, goal_));
      if (entry.fact) return learn(hole, entry.fact);
      if (entry.plan.is_made) child.effort = entry.effort;
      child.bias *= 1 + TUNE(busy, 3) * entry.visitors;
    }
    if (hole != kPass) taken_.set(hole);
    children_.push_back(child);
  }

  void learn(int hole, const Ref& fact) {
    if (fact->winner == node_.to_move) {
      fact_ = knowledge_.reasoner.by_move(node_, hole, fact, work());
      if (observer_ != nullptr) observer_->win_by(key_, hole);
      return;
    }
    moves_.add(fact, hole);
    const auto is_refuted = [&](const Child& child) {
      const bool refuted =
          !moves_.is_live(child.hole) || (arena_.relinks() && moves_.latest_refutes(child.hole, child.links));
      if (refuted && child.hole != kPass) taken_.reset(child.hole);
      return refuted;
    };
    children_.erase(std::remove_if(children_.begin(), children_.end(), is_refuted), children_.end());
  }

  // Winning takes one move, and losing all of them or a split.
  void tally() {
    float least = std::numeric_limits<float>::infinity();
    runner_up_ = kEndless;
    all_moves_ = 0;
    float chance = 0;
    for (std::size_t i = 0; i < children_.size(); ++i) {
      all_moves_ += children_[i].effort.win;
      chance = std::max(chance, 1 - children_[i].effort.chance);
      const float cost = children_[i].effort.loss * children_[i].bias;
      runner_up_ = std::min(runner_up_, std::max(least, cost));
      if (cost < least) std::tie(least, best_) = std::pair(cost, i);
    }
    effort_ = {std::min(least, kMostEffort), std::min(all_moves_, kMostEffort), chance};
    for (const Split& split : plan_.splits) {
      if (split.spent > 0)
        effort_.loss =
            std::min(effort_.loss, split.effort * TUNE(splitscale, 1) + split.spent * TUNE(spentscale, 0.5));
    }
  }

  void try_move(Effort limit) {
    Child& child = children_[best_];
    const float rival = std::min(limit.win, runner_up_ * TUNE(eps, 2.0));
    const Effort child_limit{
        std::max(limit.loss - (all_moves_ - child.effort.win), child.effort.win * kLeastGrowth),
        std::max(rival / child.bias, child.effort.loss * kLeastGrowth)};
    const std::uint64_t before = searcher_.nodes();
    const Result<Words> result =
        searcher_.visit(node_.after(arena_, child.hole, child.links), goal_, child_limit);
    if (observer_ != nullptr) observer_->try_move(key_, child.hole, searcher_.nodes() - before);
    if (result.fact) {
      learn(child.hole, result.fact);
    } else {
      child.effort = result.effort;
    }
  }

  // A split is worth a try while the mover seems to be losing, and it seems no harder than the moves. Its
  // nodes are rationed too, because showing that a part fails can take very long and is of no use.
  bool try_split(Effort limit, int splits) {
    const auto price = [](const Split& split) { return split.effort + split.spent; };
    Split& split = *std::ranges::min_element(plan_.splits, {}, price);
    const float on_moves = static_cast<float>(work()) - plan_.splits[0].spent - plan_.splits[1].spent;
    const float worth = std::min(all_moves_ * TUNE(kappa, 2) + on_moves * TUNE(onmoves, 1), kMostEffort);
    if (price(split) >= worth || effort_.loss > effort_.win * TUNE(gate, 1.0) ||
        all_moves_ < (knowledge_.options.weights ? TUNE(minsplit, 10) : 1000))
      return false;
    if (!node_.pegs(opponent(node_.to_move)).test(split.peg)) return false;
    SplitSearch<Words> search(searcher_, node_, goal_, split.peg, splits + 1);
    const float split_limit = std::max(std::min(worth * TUNE(seps, 2), limit.loss * TUNE(slim, 2)),
                                       split.effort * TUNE(sgrow, 1.5));
    std::optional<std::array<Ref, 2>> parts;
    split.spent += searcher_.within(TUNE(sbase, 16) + worth * TUNE(snodes, 2),
                                    [&] { parts = search.run(split_limit, split.effort); });
    if (observer_ != nullptr)
      observer_->try_split(key_, split.peg, parts ? 1 : split.effort >= kEndless ? 0 : search.chance());
    if (!parts) return true;
    fact_ = knowledge_.maker.join(search.whole(), *parts, work());
    if (search.whole() != goal_) fact_ = knowledge_.maker.as_block(fact_);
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
    if (entry.fact && !fact_) return;
    entry.fact = fact_;
    entry.effort = effort_;
    entry.work = std::max(entry.work, work());
    entry.mirror = key_.mirror;
    entry.plan = plan_;
  }

  void record() {
    if (fact_) knowledge_.publish(fact_);
    if (observer_ != nullptr) {
      const float chance = fact_ ? static_cast<float>(fact_->winner == node_.to_move) : effort_.chance;
      observer_->leave(key_, work(), fact_ != nullptr, chance);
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
  Plan plan_;
  std::uint32_t earlier_work_;
  std::uint64_t first_node_;
  MustPlay<Words> moves_;
  boost::container::static_vector<Child, kWidth> children_;
  Holes taken_;  // the children's holes
  Ref fact_;
  Effort effort_;
  std::size_t best_ = 0;
  float runner_up_ = 0;
  float all_moves_ = 0;
  bool is_announced_ = false;
};

template <int Words>
Result<Words> Searcher<Words>::visit(const Node<Words>& node, const BitGoal& goal, Effort limit, int splits) {
  count_node();
  if (Ref fact = recall_.at_sight(node, goal)) return {fact};
  const OrientedKey key = knowledge_.keys.key_of(node, goal);
  const Entry<Words> entry = recall_.entry(node, goal, key);
  if (entry.fact) return {entry.fact};
  return Visit<Words>(*this, node, goal, key, entry).run(limit, splits);
}

}  // namespace twixt::search
