// The census against its slow twin: every Position in a set, each valued by the reference search.
#include "tools/claims/census.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "solver/game/link_choices.hpp"
#include "solver/notation/position_line.hpp"
#include "solver/reference/reference.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_position.hpp"

namespace twixt::claims {
namespace {

constexpr std::size_t kMemoryMib = 512;

struct PlainCensus {
  std::uint64_t positions = 0;
  std::uint64_t exceptions = 0;
  std::optional<std::size_t> shortest;
};

bool is_exception(const CensusQuestion& question, const Position& first, const Position& second) {
  const Value value = reference::solve(first).value;
  return question.is_exception(value, question.other ? reference::solve(second).value : value);
}

PlainCensus plain_census(const CensusQuestion& question) {
  PlainCensus census;
  std::set<std::string> seen;
  std::deque<std::pair<Position, Position>> pending{
      {question.start, question.other.value_or(question.start)}};
  for (; !pending.empty(); pending.pop_front()) {
    const auto& [first, second] = pending.front();
    ++census.positions;
    if (is_exception(question, first, second)) {
      ++census.exceptions;
      if (!census.shortest) census.shortest = first.peg_count() - question.start.peg_count();
    }
    for (const Hole hole : second.winner() ? std::vector<Hole>() : first.legal_holes()) {
      std::vector<Move> moves = question.other ? std::vector<Move>() : link_choices(first, hole);
      moves.push_back({hole});
      for (const Move& move : moves) {
        std::pair next{first.after(move), second.after(move)};
        if (seen.insert(position_line(next.first) + position_line(next.second)).second)
          pending.push_back(next);
      }
    }
  }
  return census;
}

// Returns the number of exceptions.
std::uint64_t check_census(const CensusQuestion& question) {
  INFO(position_line(question.start));
  const Census census = take_census(question, {}, kMemoryMib);
  const PlainCensus plain = plain_census(question);
  REQUIRE(census.is_complete);
  CHECK(census.positions.all == plain.positions);
  CHECK(census.exceptions.all == plain.exceptions);
  REQUIRE(census.example.has_value() == plain.shortest.has_value());
  if (!census.example) return 0;
  CHECK(census.example->size() == plain.shortest);
  Position first = question.start;
  Position second = question.other.value_or(first);
  for (const Move& move : *census.example) {
    first.play(move);
    second.play(move);
  }
  CHECK(is_exception(question, first, second));
  CHECK(census.example_values == std::array{reference::solve(first).value, reference::solve(second).value});
  return plain.exceptions;
}

// The slow twin needs few vacant holes, and fewer still where many links can be rearranged.
Position nearly_full(const Board& board, Rules rules, std::mt19937_64& random) {
  const int holes = static_cast<int>(board.holes().size());
  const int pegs = holes - (holes <= 16 ? 7 : (holes <= 21 ? 5 : 3));
  for (;;) {
    Position position = testing::random_position(board, rules, pegs, random);
    if (position.peg_count() == pegs && position.state() == State::Open) return position;
  }
}

TEST_CASE("the census agrees with plain enumeration and the reference search") {
  std::mt19937_64 random(1);
  constexpr std::array<Board, 5> kBoards{{{5, 4}, {5, 5}, {6, 5}, {6, 6}, {5, 5, true}}};
  std::uint64_t disagreements = 0;
  for (std::size_t i = 0; i < 15; ++i) {
    const Board board = kBoards.at(i % kBoards.size());
    const Rules rules = testing::kAllRules.at(i % 3);
    const auto value = static_cast<Value>(random() % 3);
    check_census({nearly_full(board, rules, random), {}, [&](Value found, Value) { return found == value; }});
    const Position start = nearly_full(board, Rules::NoRemoval, random);
    disagreements +=
        check_census({start.with_rules(rules), start.with_rules(testing::kAllRules.at((i + 1) % 3)),
                      std::not_equal_to<>()});
  }
  CHECK(disagreements > 0);
}

TEST_CASE("mirror images are counted in full from a symmetric start") {
  const Position start =
      parse_position_line("5x5 W: c1 c2 c4 c5 b1 d1 b5 d5 B: a2 e2 a4 e4 c3 turn: W").position;
  CHECK(check_census({start, start.with_rules(Rules::NoRemoval),
                      [](Value first, Value) { return first != Value::Draw; }}) > 0);
}

TEST_CASE("the census has the published counts") {
  const auto count = [](const char* line) {
    return take_census({parse_position_line(line).position}, {}, kMemoryMib).positions;
  };
  CHECK(count("4x4 pp").all == 9454);
  CHECK(count("4x4 pp").distinct == 2398);
  CHECK(count("4x4 no-removal").all == 10040);
  CHECK(count("5x4 standard").all == 402532);
}

TEST_CASE("a census stops at a limit") {
  const CensusQuestion question{Position({6, 6}, Rules::Pp)};
  CHECK_FALSE(take_census(question, {}, 1).is_complete);
  CHECK_FALSE(take_census(question, {.deadline = Limits::in_seconds(0)}, kMemoryMib).is_complete);
  CHECK_THROWS_AS(take_census({Position({24, 24}, Rules::Pp)}, {}, kMemoryMib), RuleError);
}

}  // namespace
}  // namespace twixt::claims
