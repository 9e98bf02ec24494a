// Everything that a prover's threads share, kept within the memory limit.
#pragma once

#include <mutex>
#include <shared_mutex>

#include "solver/search/logic/reasoner.hpp"
#include "solver/search/options.hpp"
#include "solver/search/store/heap.hpp"
#include "solver/search/store/pattern_index.hpp"
#include "solver/search/store/precedents.hpp"
#include "solver/search/store/template_store.hpp"
#include "solver/search/store/transposition_table.hpp"

namespace twixt::search {

// The lemmas that a checkpoint or another process may want, until they are asked for.
template <int Words>
class Outbox {
 public:
  using Ref = LemmaRef<Words>;

  void add_answer(const Ref& lemma) { add(lemma); }

  void offer(const Ref& lemma) {
    if (lemma->work >= min_work_.load(std::memory_order_relaxed)) add(lemma);
  }

  // Lemmas are collected from the first call on, by the threshold of the call before.
  std::vector<Ref> take(std::uint64_t min_work) {
    min_work_ = min_work;
    const std::scoped_lock lock(lock_);
    std::vector<Ref> lemmas;
    for (const auto& lemma : std::exchange(waiting_, {})) {
      if (Ref alive = lemma.lock()) lemmas.push_back(std::move(alive));
    }
    return lemmas;
  }

 private:
  // The references are weak, so that a prover whose stream nobody reads can still forget.
  void add(const Ref& lemma) {
    const std::scoped_lock lock(lock_);
    if (waiting_.size() == waiting_.capacity()) {
      std::erase_if(waiting_, [](const auto& weak) { return weak.expired(); });
      waiting_.reserve(2 * waiting_.size());
    }
    waiting_.push_back(lemma);
  }

  std::mutex lock_;
  std::vector<std::weak_ptr<const BitLemma<Words>>> waiting_;
  std::atomic<std::uint64_t> min_work_ = UINT64_MAX;
};

template <int Words>
class Knowledge {
 public:
  using Ref = LemmaRef<Words>;

  Knowledge(const Board& board, Rules rules, ProverOptions prover_options)
      : options(std::move(prover_options)),
        arena(board, rules),
        keys(arena, options.techniques.symmetry),
        maker(arena, options.keep_proofs || options.stream_proofs),
        reasoner(arena, maker, options.techniques.patterns),
        index(board),
        templates(arena, maker),
        table(budget() / 3) {
    maker.unfold = [this](const StoredProof& proof, const Placement& placement) {
      constexpr std::size_t kMostUnfolded = 16;
      if (unfolded_.size() > kMostUnfolded) unfolded_.clear();
      Ref& lemma = unfolded_[{&proof, placement}];
      if (!lemma) lemma = LemmaExchange<Words>(arena, maker, true).unfold(proof, placement);
      return lemma;
    };
  }

  // As PatternIndex::find, with the templates for the goal.
  template <class Visit>
  void find(const Node<Words>& node, const BitGoal& goal, Colour winner, Visit visit) {
    if (goal.is_local() && winner == goal.attacker && uses_templates())
      templates.serve(goal, index, [&] { return has_room(); });
    index.find(node, goal, winner, visit);
  }

  // Small questions are answered sooner than the library is read, so it waits until `nodes` were searched.
  void open_library_after(std::uint64_t nodes) {
    constexpr std::uint64_t kLeastNodes = 300;
    constexpr int kLeastArea = 100;
    if (!uses_templates() || nodes < kLeastNodes || (!options.library && arena.board().area() < kLeastArea))
      return;
    templates.use(options.library ? *options.library : TemplateLibrary::built_in(arena.rules));
  }

  // Makes a lemma available to other positions.
  void publish(const Ref& lemma) {
    constexpr unsigned kLeastTemplateWork = 20;
    outbox.offer(lemma);
    if (options.techniques.reuse) file(lemma);
    if (uses_templates() && is_template(*lemma) && lemma->work >= kLeastTemplateWork &&
        lemma->step != Step::Mirror)
      templates.learn(lemma);
  }

  void file(const Ref& lemma) {
    // Cheaper lemmas are sooner proved again than filed four times.
    constexpr unsigned kLeastMirroredWork = 4;
    index.insert(lemma);
    if (!options.techniques.symmetry || lemma->work < kLeastMirroredWork) return;
    for (const Mirror mirror : mirrors_of(arena.board()).subspan(1))
      index.insert(maker.mirrored(lemma, mirror));
  }

  // For lemmas that can never be forgotten. They count towards the limit as far as it leaves room to search.
  void set_aside(std::size_t bytes) { set_aside_ += bytes; }

  void add_guide(const PackedLemmas& lemmas) {
    if (!precedents) precedents.emplace(arena);
    const std::size_t before = precedents->bytes();
    precedents->add(lemmas);
    set_aside(precedents->bytes() - before);
  }

  // A searching thread holds this, and lets go of it only for `make_room` and `thin`.
  [[nodiscard]] std::shared_lock<std::shared_mutex> pass() { return std::shared_lock(forgetting_); }
  [[nodiscard]] bool has_room() const { return used() <= room(); }

  // Forgets the cheapest lemmas when memory is short, once no thread holds a pass. False if the proofs that
  // must be kept leave no room.
  bool make_room() {
    const std::size_t room = this->room();
    if (used() <= room) return true;
    const std::scoped_lock lock(forgetting_);
    if (used() <= room) return true;
    constexpr std::uint64_t kBeyondAnyWork = std::uint64_t{1} << 34;
    for (std::uint64_t work = std::max<std::uint64_t>(4, forgotten_below_ / 2); work <= kBeyondAnyWork;
         work *= 2) {
      index.forget_below(work);
      templates.forget_below(work);
      table.forget_lemmas_below(work);
      forgotten_below_ = work;
      if (used() <= room / 4 * 3) {
        return_free_memory();
        return true;
      }
    }
    forgotten_below_ = 0;
    return !options.keep_proofs || used() <= room / 8 * 7;
  }

  // Every pattern in the index slows each lookup, and most never fit again once the search has moved on. So
  // those that lie idle are dropped however much memory there is. `nodes` are all that the prover has
  // searched.
  [[nodiscard]] bool needs_thinning(std::uint64_t nodes) const {
    constexpr std::uint64_t kNodesPerTick = 1'000'000;
    return nodes >= thinned_at_ + kNodesPerTick;
  }

  // Waits until no thread holds a pass.
  void thin(std::uint64_t nodes) {
    constexpr std::uint32_t kWorkPerTick = 32;
    const std::scoped_lock lock(forgetting_);
    if (!needs_thinning(nodes)) return;
    thinned_at_ = nodes;
    index.forget_idle(kWorkPerTick);
  }

  // No more than fit in a quarter of the memory, but two are always allowed.
  [[nodiscard]] std::size_t thread_count() const {
    return std::clamp<std::size_t>(std::max(options.threads, 1), 1,
                                   std::max<std::size_t>(options.memory_mib / 4 / kMibPerThread, 2));
  }

  const ProverOptions options;
  const Arena<Words> arena;
  const KeyMaker<Words> keys;
  LemmaMaker<Words> maker;
  const Reasoner<Words> reasoner;
  PatternIndex<Words> index;
  TemplateStore<Words> templates;
  TranspositionTable<Words> table;
  Outbox<Words> outbox;
  std::optional<Precedents<Words>> precedents;

 private:
  static constexpr std::size_t kMibPerThread = 2;  // its stack, its model and the slack in its own heap

  [[nodiscard]] bool uses_templates() const {
    return options.techniques.templates && options.techniques.patterns && options.techniques.reuse;
  }

  [[nodiscard]] std::size_t used() const {
    return maker.bytes() + index.bytes() + (precedents ? precedents->bytes() : 0);
  }
  [[nodiscard]] std::size_t room() const { return std::max(budget() - budget() / 3, set_aside_ * 3 / 2); }

  [[nodiscard]] std::size_t budget() const {
    constexpr std::size_t kMostMib = std::size_t{1} << 30;
    const std::size_t for_threads = thread_count() > 2 ? thread_count() * kMibPerThread : 0;
    return std::clamp<std::size_t>(options.memory_mib - for_threads, 1, kMostMib) << 20;
  }

  // Play opens the same templates again and again.
  std::map<std::pair<const StoredProof*, Placement>, Ref> unfolded_;
  std::size_t set_aside_ = 0;
  std::shared_mutex forgetting_;
  std::uint64_t forgotten_below_ = 0;
  std::uint64_t thinned_at_ = 0;
};

}  // namespace twixt::search
