// Assembles lemmas from their patterns and premises, and counts the memory that they hold.
#pragma once

#include <functional>
#include <span>

#include "solver/search/logic/debts.hpp"
#include "solver/search/logic/placer.hpp"

namespace twixt::search {

template <int Words>
class LemmaMaker {
 public:
  using Ref = LemmaRef<Words>;
  using Draft = std::shared_ptr<BitLemma<Words>>;

  LemmaMaker(const Arena<Words>& arena, bool keep_proofs)
      : arena_(arena), debts_(arena), keep_proofs_(keep_proofs) {}

  [[nodiscard]] std::size_t bytes() const { return bytes_->load(std::memory_order_relaxed); }

  // A reference that may outlive the maker, as it shares the account that lemmas pay into when they go.
  [[nodiscard]] std::shared_ptr<const void> handle(const Ref& lemma) const {
    return {std::make_shared<std::pair<decltype(bytes_), Ref>>(bytes_, lemma), lemma.get()};
  }

  static Draft draft(Step step, const BitGoal& goal, Colour winner, const BitPattern<Words>& pattern) {
    Draft lemma = std::make_shared<BitLemma<Words>>();
    lemma->step = step;
    lemma->goal = goal;
    lemma->winner = winner;
    lemma->pattern = pattern;
    return lemma;
  }

  // Works out what follows from the step and the premises.
  Ref finish(Draft lemma, std::span<const Ref> premises) {
    const bool has_many = lemma->step == Step::Replies || lemma->step == Step::Join;
    lemma->keeps_premises =
        lemma->keeps_premises ||
        (!premises.empty() && std::ranges::all_of(premises, &BitLemma<Words>::keeps_premises));
    if (has_many && (keep_proofs_ || lemma->keeps_premises))
      lemma->premises.assign(premises.begin(), premises.end());
    if (!has_many && !premises.empty()) lemma->next = premises.front();

    if (has_many) {
      lemma->turn = Turn::Loser;
    } else if (lemma->step == Step::Move) {
      lemma->turn = Turn::Winner;
    } else if (lemma->next) {
      lemma->turn = lemma->next->turn;
    }

    lemma->self_contained = lemma->turn == Turn::Winner || lemma->pattern.absent.none();
    for (const Ref& premise : premises)
      lemma->self_contained = lemma->self_contained && premise->self_contained;
    if (arena_.relinks()) {
      for (const Ref& premise : premises) lemma->reach |= premise->reach;
      if (lemma->step == Step::Mirror) lemma->reach = arena_.mirrored(lemma->mirror, lemma->reach);
      lemma->reach |= lemma->pattern.present;
    }

    int height = 0;
    for (const Ref& premise : premises) {
      lemma->rests_on_copy = lemma->rests_on_copy || premise->rests_on_copy;
      height = lemma->step == Step::Join ? height + premise->height : std::max<int>(height, premise->height);
      lemma->debts |= lemma->step == Step::Mirror
                          ? debts_.placed(premise->debts, Placement::of(arena_.board(), lemma->mirror))
                          : premise->debts;
    }
    lemma->height =
        std::min(height + (lemma->step == Step::Move || lemma->step == Step::Replies ? 1 : 0), UINT8_MAX);
    if (lemma->debts < kDebtToBoard) lemma->debts |= debts_.of(*lemma, lemma->pattern.winners_pegs());
    return charged(std::move(lemma));
  }

  Ref mirrored(const Ref& lemma, Mirror mirror) {
    if (mirror == Mirror::None) return lemma;
    if (lemma->step == Step::Mirror && !lemma->is_copy) return mirrored(lemma->next, mirror ^ lemma->mirror);
    Draft image = draft(Step::Mirror, lemma->goal.mirrored(arena_.board(), mirror), lemma->winner,
                        lemma->pattern.mirrored(arena_, mirror));
    if (kChecksSteps)
      ensure(image->pattern.mirrored(arena_, mirror).covers(lemma->pattern) &&
                 lemma->pattern.covers(image->pattern.mirrored(arena_, mirror)),
             "a mirror loses no condition");
    image->mirror = mirror;
    image->work = lemma->work;
    return finish(std::move(image), {&lemma, 1});
  }

  // The lemma at another place. It must be a template with room there, unless the whole board is turned.
  Ref placed(const Ref& lemma, const Placement& placement) {
    const Board& board = arena_.board();
    for (const Mirror mirror : mirrors_of(board)) {
      if (placement == Placement::of(board, mirror)) return mirrored(lemma, mirror);
    }
    if (lemma->step == Step::Mirror && lemma->next)
      return placed(lemma->next,
                    placement.after(lemma->is_copy ? lemma->placement : Placement::of(board, lemma->mirror)));
    const Placer<Words> place(arena_, placement);
    Draft copy = draft(Step::Mirror, place.goal(lemma->goal.to_goal(board)), placement(lemma->winner),
                       place.pattern(lemma->pattern));
    copy->stored = lemma->stored;
    if (copy->stored == nullptr) copy->next = lemma;
    copy->placement = placement.after(lemma->placement);
    copy->turn = lemma->turn;
    copy->keeps_premises = lemma->keeps_premises;
    copy->self_contained = lemma->self_contained;
    copy->reach = place.links(lemma->reach);
    copy->work = lemma->work;
    copy->height = lemma->height;
    copy->debts = lemma->debts & kDebtToBoard;
    return finish_copy(std::move(copy));
  }

  // For a copy that has all the rest from its source.
  Ref finish_copy(Draft copy) {
    copy->is_copy = copy->rests_on_copy = true;
    copy->debts |= debts_.of(*copy, copy->pattern.not_winners | copy->pattern.occupied);
    return charged(std::move(copy));
  }

  // The same lemma by a real step: a mirror or a copy gives way to its source's step, on images of its
  // premises. Without `with_premises` only a move is opened, and any thread may ask.
  Ref opened(const Ref& lemma, bool with_premises = true) {
    if (lemma->step != Step::Mirror) return lemma;
    if (lemma->stored != nullptr) return with_premises ? unfold(*lemma->stored, lemma->placement) : lemma;
    const Ref source = opened(lemma->next, with_premises);
    const Placement placement =
        lemma->is_copy ? lemma->placement : Placement::of(arena_.board(), lemma->mirror);
    if (source->step == Step::Mirror) return lemma;
    const Placer<Words> place(arena_, placement);
    Draft image = draft(source->step, lemma->goal, lemma->winner, place.pattern(source->pattern));
    image->keeps_premises = with_premises;
    image->debts = lemma->debts;
    image->work = source->work;
    if (source->hole != kPass)
      image->hole = static_cast<std::int16_t>(place.index(static_cast<int>(source->hole)));
    for (const auto& slots : source->cases)
      image->cases.push_back(slots == kNoChain ? slots
                                               : std::pair(place.slot(arena_.link(slots.first)),
                                                           place.slot(arena_.link(slots.second))));
    boost::container::small_vector<Ref, 8> premises;
    if (!with_premises && source->turn != Turn::Winner) return lemma;
    for (const Ref& premise : premises_of(*source)) premises.push_back(placed(premise, placement));
    return finish(std::move(image), {premises.data(), premises.size()});
  }

  // Where the winner plays at once, if anywhere.
  [[nodiscard]] Bitboard<Words> first_peg(const BitLemma<Words>& lemma) const {
    if (lemma.turn != Turn::Winner || !lemma.next) return {};
    if (lemma.step == Step::Move)
      return lemma.hole == kPass ? Bitboard<Words>{} : Bitboard<Words>::single(lemma.hole);
    const Bitboard<Words> peg = first_peg(*lemma.next);
    return lemma.is_copy ? Placer<Words>(arena_, lemma.placement).holes(peg)
                         : arena_.mirrored(lemma.mirror, peg);
  }

  static std::span<const Ref> premises_of(const BitLemma<Words>& lemma) {
    if (lemma.step == Step::Replies || lemma.step == Step::Join) return lemma.premises;
    return {&lemma.next, lemma.next ? 1U : 0U};
  }

  // The lemma that settles `goal`, as one about that very goal: a player who joins their own borders has cut
  // the other's off.
  Ref about(const BitGoal& goal, const Ref& chain) {
    if (!chain || chain->goal == goal) return chain;
    Draft block = draft(Step::Block, goal, chain->winner, chain->pattern);
    block->work = chain->work;
    return finish(std::move(block), {&chain, 1});
  }

  // Whether nothing done in one part can disturb the other.
  [[nodiscard]] bool can_join(const BitLemma<Words>& a, const BitLemma<Words>& b) const {
    return a.self_contained && b.self_contained && !a.pattern.zone().meets(b.pattern.zone()) &&
           !(arena_.relinks() && arena_.crossing(a.reach).meets(b.reach));
  }

  Ref join(const BitGoal& goal, const std::array<Ref, 2>& parts, std::uint32_t work) {
    if (kChecksSteps) ensure(can_join(*parts[0], *parts[1]), "the parts of a join cannot disturb each other");
    Draft whole = draft(Step::Join, goal, goal.attacker, parts[0]->pattern);
    whole->pattern |= parts[1]->pattern;
    whole->work = work;
    return finish(std::move(whole), parts);
  }

  // Makes the lemmas of a built-in template.
  std::function<Ref(const StoredProof&, const Placement&)> unfold;

 private:
  Ref charged(Draft lemma) {
    constexpr std::size_t kAllocatorOverhead = 48;
    lemma->charge.open(*bytes_,
                       sizeof(BitLemma<Words>) + kAllocatorOverhead + lemma->premises.size() * sizeof(Ref));
    return lemma;
  }

  const Arena<Words>& arena_;
  Debts<Words> debts_;
  bool keep_proofs_;
  std::shared_ptr<std::atomic<std::size_t>> bytes_ = std::make_shared<std::atomic<std::size_t>>(0);
};

}  // namespace twixt::search
