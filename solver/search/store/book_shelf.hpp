// The lemmas of books, which answer before any search.
#pragma once

#include "solver/search/logic/descent.hpp"
#include "solver/search/store/knowledge.hpp"

namespace twixt::search {

template <int Words>
class BookShelf {
 public:
  using Ref = LemmaRef<Words>;

  explicit BookShelf(Knowledge<Words>& knowledge) : knowledge_(knowledge), arena_(knowledge.arena) {}

  void add(const PackedLemmas& lemmas) {
    const LemmaExchange<Words> exchange(arena_, knowledge_.maker, true);
    const std::size_t bytes_before = knowledge_.maker.bytes();
    std::vector<Ref> all;
    all.reserve(lemmas.size());
    for (std::size_t number = 0; number < lemmas.size(); ++number) {
      const Ref& lemma = all.emplace_back(exchange.read(lemmas[number], all, true));
      // Every image of the position is tried, and a defender's own chain is asked for too.
      if (lemma->step == Step::Mirror || lemma->step == Step::Block) continue;
      lists_[key_of(lemma->goal, lemma->winner)].push_back({lemma->pattern.winners_pegs(), lemma});
    }
    knowledge_.set_aside(knowledge_.maker.bytes() - bytes_before);
    is_filed_ = false;
  }

  // The lemma that ends the play soonest, if the books cover the position or one of its images.
  Ref consult(const Node<Words>& node, const BitGoal& goal) {
    if (lists_.empty()) return nullptr;
    const Board& board = arena_.board();
    Ref best;
    for (const Placement& turn : {Placement{}, Placement::transposition()}) {
      if (turn.transposes && (best || board.width != board.height)) break;
      for (const Mirror mirror : mirrors_of(board)) {
        const Placement placement = Placement::of(board, mirror).after(turn);
        const Placer<Words> place(arena_, placement);
        const Ref found = look_up(place.node(node), place.goal(goal.to_goal(board)));
        if (keep_quicker(best, found)) best = knowledge_.maker.placed(found, placement.inverse());
      }
    }
    return best;
  }

  // Lets the search use the lemmas. That takes time and memory, which a covered position is spared.
  void file() {
    constexpr std::uint32_t kLeastMirroredProof = 200;
    if (std::exchange(is_filed_, true)) return;
    for (const auto& [key, list] : lists_) {
      for (const auto& [pegs, lemma] : list) {
        if (lemma->turn == Turn::Either) continue;
        lemma->work >= kLeastMirroredProof ? knowledge_.file(lemma) : knowledge_.index.insert(lemma);
      }
    }
  }

 private:
  using ListKey = std::tuple<Colour, int, int, Colour>;
  static ListKey key_of(const BitGoal& goal, Colour winner) {
    return {goal.attacker, goal.from, goal.to, winner};
  }

  Ref look_up(const Node<Words>& node, const BitGoal& goal) {
    Descent<Words> descent(arena_, knowledge_.maker, node);
    Ref best;
    const auto scan = [&](const BitGoal& own, Colour winner) {
      const auto list = lists_.find(key_of(own, winner));
      if (list == lists_.end()) return;
      for (const auto& [pegs, lemma] : list->second) {
        if (!pegs.within(node.pegs(winner))) continue;
        if (lemma->applies_with(node.to_move) && lemma->fits(arena_, node)) keep_quicker(best, lemma);
        if (lemma->step == Step::Join) keep_quicker(best, descent.from(lemma));
      }
    };
    scan(goal, goal.attacker);
    scan(goal, goal.defender());
    if (const auto own = goal.connection_of(goal.defender())) scan(*own, goal.defender());
    return best;
  }

  Knowledge<Words>& knowledge_;
  const Arena<Words>& arena_;
  // With the winner's pegs beside each lemma, so that a scan stays in one block of memory.
  std::map<ListKey, std::vector<std::pair<Bitboard<Words>, Ref>>> lists_;
  bool is_filed_ = true;
};

}  // namespace twixt::search
