// Everything that a prover's threads share, kept within the memory limit.
#pragma once

#include "solver/search/heap.hpp"
#include "solver/search/options.hpp"
#include "solver/search/outbox.hpp"
#include "solver/search/pattern_index.hpp"
#include "solver/search/reasoner.hpp"
#include "solver/search/transposition_table.hpp"
#include "solver/search/tuning.hpp"

namespace twixt::search {

template <int Words>
class Knowledge {
 public:
  using Ref = FactRef<Words>;

  Knowledge(const Board& board, Rules rules, ProverOptions prover_options)
      : options(std::move(prover_options)),
        arena(board, rules),
        keys(arena, options.techniques.symmetry),
        maker(arena, options.keep_proofs || options.stream_proofs),
        reasoner(arena, maker, options.techniques.patterns),
        table(budget() / 3) {}

  // Makes a fact available to other positions.
  void publish(const Ref& fact) {
    outbox.offer(fact);
    if (options.techniques.reuse) file(fact);
  }

  void file(const Ref& fact) {
    index.insert(fact);
    if (!options.techniques.symmetry || fact->work < tuning::kLeastMirroredWork) return;
    for (const Mirror mirror : mirrors_of(arena.board()).subspan(1))
      index.insert(maker.mirrored(fact, mirror));
  }

  // Forgets the cheapest facts when memory is short. False if the proofs that must be kept leave no room.
  bool make_room() {
    const std::size_t room = budget() - budget() / 3;
    const auto used = [&] { return maker.bytes() + index.bytes(); };
    if (used() <= room) return true;
    const std::scoped_lock lock(forgetting_);
    if (used() <= room) return true;
    constexpr std::uint64_t kBeyondAnyWork = std::uint64_t{1} << 34;
    for (std::uint64_t work = std::max<std::uint64_t>(4, forgotten_below_ / 2); work <= kBeyondAnyWork;
         work *= 2) {
      index.forget_below(work);
      table.forget_facts_below(work);
      forgotten_below_ = work;
      if (used() <= room / 4 * 3) {
        return_free_memory();
        return true;
      }
    }
    forgotten_below_ = 0;
    return !options.keep_proofs || used() <= room / 8 * 7;
  }

  const ProverOptions options;
  const Arena<Words> arena;
  const KeyMaker<Words> keys;
  FactMaker<Words> maker;  // before everything that holds facts, which pay into its account when they go
  const Reasoner<Words> reasoner;
  PatternIndex<Words> index;
  TranspositionTable<Words> table;
  Outbox<Words> outbox;

 private:
  [[nodiscard]] std::size_t budget() const {
    constexpr std::size_t kMostMib = std::size_t{1} << 30;
    return std::clamp<std::size_t>(options.memory_mib, 1, kMostMib) << 20;
  }

  std::mutex forgetting_;
  std::uint64_t forgotten_below_ = 0;
};

}  // namespace twixt::search
