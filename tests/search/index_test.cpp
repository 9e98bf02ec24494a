// The index of patterns, against a plain list of them.
#include <random>
#include <set>
#include <thread>

#include "solver/search/store/pattern_index.hpp"
#include "tests/support/catch.hpp"

namespace twixt::testing {
namespace {

using Filed = search::LemmaRef<2>;
constexpr Board kIndexBoard{10, 10};

// Few holes are used, so that branches grow deep and many lemmas fit or cover each other.
Bitboard<2> few_holes(int count, std::mt19937_64& random) {
  Bitboard<2> holes;
  while (count-- > 0) holes.set(static_cast<int>(random() % 24 * 4));
  return holes;
}

search::BitGoal some_goal(std::mt19937_64& random) {
  const std::array ends{70, 71, search::anchor_of(Border::Top), search::anchor_of(Border::Bottom)};
  return random() % 2 == 0 ? search::BitGoal::chain(Colour::White)
                           : search::BitGoal::between(Colour::White, 12, ends[random() % ends.size()]);
}

std::vector<Filed> made_up_lemmas(std::mt19937_64& random) {
  std::vector<Filed> lemmas;
  while (lemmas.size() < 4000) {
    const auto lemma = std::make_shared<search::BitLemma<2>>();
    lemma->goal = some_goal(random);
    lemma->winner = static_cast<Colour>(random() % 2);
    lemma->turn = static_cast<search::Turn>(random() % 2);
    lemma->pattern.occupied = few_holes(1 + static_cast<int>(random() % 6), random);
    lemma->pattern.not_losers = lemma->pattern.occupied | few_holes(6, random);
    lemma->work = random() % 8;
    lemmas.push_back(lemma);
  }
  return lemmas;
}

// Counts the lemmas that are shown and do not fit, and those of `filed` that fit with none as good shown.
int faults_of_a_lookup(const search::PatternIndex<2>& index, std::span<const Filed> filed,
                       std::mt19937_64& random, int& shown_in_all) {
  const search::BitGoal goal = some_goal(random);
  const auto winner = static_cast<Colour>(random() % 2);
  search::Node<2> node;
  node.pegs(winner) = few_holes(16, random);
  node.pegs(opponent(winner)) = few_holes(2, random) - node.pegs(winner);
  const auto fits = [&](const search::BitLemma<2>& lemma) {
    return lemma.goal == goal && lemma.winner == winner && lemma.pattern.holes_fit(node, winner);
  };
  std::vector<const search::BitLemma<2>*> shown;
  index.find(node, goal, winner, [&](const auto& match) { shown.push_back(&match.lemma); });
  shown_in_all += static_cast<int>(shown.size());
  const auto is_missed = [&](const Filed& lemma) {
    return fits(*lemma) && std::ranges::none_of(shown, [&](const auto* other) {
             return other->turn == lemma->turn && other->pattern.covers(lemma->pattern);
           });
  };
  return static_cast<int>(std::ranges::count_if(shown, [&](const auto* lemma) { return !fits(*lemma); }) +
                          std::ranges::count_if(filed, is_missed));
}

TEST_CASE("the index shows what a plain scan would, before and after it forgets") {
  std::mt19937_64 random(1);
  std::vector<Filed> lemmas = made_up_lemmas(random);
  // The costly come first, so that none is left out in favour of one that is later forgotten.
  std::ranges::stable_sort(lemmas, std::greater{}, &search::BitLemma<2>::work);
  search::PatternIndex<2> index(kIndexBoard);
  for (const Filed& lemma : lemmas) index.insert(lemma);
  for (const unsigned work : {0, 5}) {
    const std::size_t bytes = index.bytes();
    if (work > 0) index.forget_below(work);
    REQUIRE((index.bytes() < bytes) == (work > 0));
    std::erase_if(lemmas, [&](const Filed& lemma) { return lemma->work < work; });
    int shown = 0;
    for (int count = 0; count < 200; ++count) REQUIRE(faults_of_a_lookup(index, lemmas, random, shown) == 0);
    REQUIRE(shown > 1000);
  }
}

TEST_CASE("the index drops idle lemmas, the cheap ones first, and keeps one that is taken") {
  const search::BitGoal goal = search::BitGoal::chain(Colour::White);
  search::PatternIndex<2> index(kIndexBoard);
  search::Node<2> node;
  constexpr std::uint32_t kTakenWork = 1;
  for (const std::uint32_t work : {kTakenWork, 2U, 10U, 25U}) {
    const auto lemma = std::make_shared<search::BitLemma<2>>();
    lemma->goal = goal;
    lemma->work = work;
    lemma->pattern.occupied = lemma->pattern.not_losers = Bitboard<2>::single(static_cast<int>(work));
    node.pegs(Colour::White) |= lemma->pattern.occupied;
    index.insert(lemma);
  }
  using Works = std::set<std::uint32_t>;
  for (const Works& expected : {Works{1, 2, 10, 25}, Works{1, 10, 25}, Works{1, 25}, Works{1}, Works{1}}) {
    index.forget_idle(10);
    Works shown;
    index.find(node, goal, Colour::White, [&](const auto& match) {
      shown.insert(match.lemma.work == kTakenWork ? index.take(match)->work : match.lemma.work);
    });
    REQUIRE(shown == expected);
  }
}

TEST_CASE("the index can be read while another thread adds to it", "[threads]") {
  std::mt19937_64 random(2);
  const std::vector<Filed> lemmas = made_up_lemmas(random);
  search::PatternIndex<2> index(kIndexBoard);
  std::atomic<int> lookups = 0;
  std::atomic<bool> is_done = false;
  const std::jthread writer([&] {
    for (std::size_t i = 0; i < lemmas.size(); ++i) {
      // Relaxed, so that the thread sanitizer takes no order from it.
      while (lookups.load(std::memory_order_relaxed) < static_cast<int>(i / 20)) std::this_thread::yield();
      index.insert(lemmas[i]);
    }
    is_done = true;
  });
  int shown = 0;
  int faults = 0;
  for (; !is_done; lookups.fetch_add(1, std::memory_order_relaxed))
    faults += faults_of_a_lookup(index, {}, random, shown);
  REQUIRE(faults + faults_of_a_lookup(index, lemmas, random, shown) == 0);
  REQUIRE(lookups >= 199);
  REQUIRE(shown > 0);
}

}  // namespace
}  // namespace twixt::testing
