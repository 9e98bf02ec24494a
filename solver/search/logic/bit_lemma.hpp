// A Lemma inside the search. Lemmas never change, and live for as long as something refers to them.
#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <utility>
#include <vector>

#include "solver/game/placement.hpp"
#include "solver/search/logic/bit_goal.hpp"
#include "solver/search/logic/bit_pattern.hpp"

namespace twixt::search {

enum class Turn : std::uint8_t { Winner, Loser, Either };

// The case tree of a cut in preorder, as in Lemma::cases: two crossing slots, or kNoChain for a leaf.
using Cases = std::vector<std::pair<Slot, Slot>>;
inline constexpr std::pair<Slot, Slot> kNoChain{-1, -1};

// A count of nodes as lemmas and table entries hold it.
inline std::uint32_t saturated(std::uint64_t nodes) {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(nodes, UINT32_MAX));
}

#ifdef TWIXT_CHECKED
inline constexpr bool kChecksSteps = true;
#else
inline constexpr bool kChecksSteps = false;
#endif

// A postcondition. Callers test `kChecksSteps` first, so that only the sanitizer builds pay for it.
inline void ensure(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(std::string("internal error: it is not so that ") + claim);
}

// Adds to a count of bytes for as long as it lives.
class Charge {
 public:
  Charge() = default;
  Charge(const Charge&) = delete;
  Charge& operator=(const Charge&) = delete;
  ~Charge() {
    if (account_ != nullptr) account_->fetch_sub(bytes_, std::memory_order_relaxed);
  }

  void open(std::atomic<std::size_t>& account, std::size_t bytes) {
    account_ = &account;
    bytes_ = bytes;
    account.fetch_add(bytes, std::memory_order_relaxed);
  }

 private:
  std::atomic<std::size_t>* account_ = nullptr;
  std::size_t bytes_ = 0;
};

struct StoredProof;

template <int Words>
struct BitLemma;

template <int Words>
using LemmaRef = std::shared_ptr<const BitLemma<Words>>;

template <int Words>
struct BitLemma : std::enable_shared_from_this<BitLemma<Words>> {
  BitPattern<Words> pattern;
  BitGoal goal;
  Colour winner = Colour::White;
  Step step = Step::Chain;
  Turn turn = Turn::Either;
  Mirror mirror = Mirror::None;
  // Whether moves outside the zone can spoil no stage of the proof, so that it can be part of a Join.
  bool self_contained = false;
  // Whether it stands for the proof of `next`, or of `stored`, moved by `placement`. Its step is then Mirror.
  bool is_copy = false;
  bool rests_on_copy = false;
  bool keeps_premises = false;  // and they theirs, even where proofs are not kept
  std::uint8_t debts = 0;       // see debts.hpp
  std::uint8_t height = 0;      // the most pegs that its play can take
  Placement placement;
  std::int16_t hole = kPass;
  std::uint32_t work = 0;  // nodes that it took; decides what is forgotten first
  // One more than its number in the prover's stream, once it has been handed out.
  mutable std::uint32_t stream_mark = 0;
  mutable std::atomic<std::uint32_t> last_used = 0;  // by the clock of PatternIndex

  // The premise of a Move, Mirror or Block. For Replies, the premise that answers a pass, if one does.
  LemmaRef<Words> next;
  // The premises of Replies and Join, where proofs are kept. Only the thread that hands lemmas out reads
  // them.
  mutable std::vector<LemmaRef<Words>> premises;
  const StoredProof* stored = nullptr;
  Cases cases;
  // Under `standard`, every link that the winner may come to rely on.
  LinkSet<Words> reach;
  Charge charge;

  // A defender's win is kept as the defender's own chain wherever it can be, since that answers both
  // questions about a position. It becomes a Block only where it meets a cut, or at the root.
  [[nodiscard]] bool settles(const BitGoal& question) const {
    return goal == question || goal == question.connection_of(winner);
  }
  // Equal for copies of one proof at one place.
  [[nodiscard]] std::pair<const void*, Placement> identity(const Board& board) const {
    if (step != Step::Mirror) return {this, {}};
    if (is_copy) return {stored != nullptr ? static_cast<const void*>(stored) : next.get(), placement};
    const auto [source, first] = next->identity(board);
    return {source, Placement::of(board, mirror).after(first)};
  }
  [[nodiscard]] bool applies_with(Colour to_move) const {
    return turn == Turn::Either || (turn == Turn::Winner) == (to_move == winner);
  }
  [[nodiscard]] bool fits(const Arena<Words>& arena, const Node<Words>& node) const {
    return pattern.fits(arena, node, winner);
  }
};

}  // namespace twixt::search
