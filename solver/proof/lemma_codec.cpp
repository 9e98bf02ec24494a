#include "solver/proof/lemma_codec.hpp"

#include <algorithm>
#include <iterator>

#include "solver/proof/numbering.hpp"

namespace twixt {
namespace {

// A pattern as sorted numbers, kConditionKinds for each hole: its three lists of holes, and then the four
// links from it as present and as absent.
using Conditions = std::vector<std::uint16_t>;
constexpr unsigned kFirstPresent = 3;
constexpr unsigned kFirstAbsent = 7;
constexpr unsigned kConditionKinds = 11;

// The first number of a lemma is its step, plus these.
constexpr unsigned kBlackWins = 8;
constexpr unsigned kBlackAttacks = 16;
constexpr unsigned kHasAnchors = 32;

// A pattern is written as its difference from a base: nothing, the lemma before, or one of the premises.
constexpr std::uint64_t kBasePrevious = 1;
constexpr std::uint64_t kBaseFirstPremise = 2;

constexpr unsigned kBorderAnchors = 4;

Conditions conditions_of(const Board& board, const Pattern& pattern) {
  Conditions conditions;
  const auto add = [&](std::uint64_t hole, std::uint64_t kind) {
    conditions.push_back(static_cast<std::uint16_t>(hole * kConditionKinds + kind));
  };
  const auto add_link = [&](const Link& link, unsigned first_kind) {
    const std::uint64_t number = link_number(board, link);
    add(number / kDirections, first_kind + number % kDirections);
  };
  for (const Hole hole : pattern.not_losers) add(hole_number(board, hole), 0);
  for (const Hole hole : pattern.not_winners) add(hole_number(board, hole), 1);
  for (const Hole hole : pattern.occupied) add(hole_number(board, hole), 2);
  for (const Link& link : pattern.present) add_link(link, kFirstPresent);
  for (const Link& link : pattern.absent) add_link(link, kFirstAbsent);
  std::ranges::sort(conditions);
  conditions.erase(std::unique(conditions.begin(), conditions.end()), conditions.end());
  return conditions;
}

Pattern pattern_of(const Board& board, const Conditions& conditions) {
  Pattern pattern;
  const std::array hole_lists{&pattern.not_losers, &pattern.not_winners, &pattern.occupied};
  for (const unsigned condition : conditions) {
    const std::uint64_t hole = condition / kConditionKinds;
    const unsigned kind = condition % kConditionKinds;
    if (kind < kFirstPresent) {
      hole_lists.at(kind)->push_back(numbered_hole(board, hole));
    } else {
      const Link link = numbered_link(board, hole * kDirections + (kind - kFirstPresent) % kDirections);
      (kind < kFirstAbsent ? pattern.present : pattern.absent).push_back(link);
    }
  }
  return pattern;
}

Conditions in_exactly_one(const Conditions& a, const Conditions& b) {
  Conditions result;
  result.reserve(std::max(a.size(), b.size()));
  std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(result));
  return result;
}

// `earlier` holds the patterns of the run so far. Null if the base lies before the run.
const Conditions* base_pattern(std::uint64_t base, const Lemma& lemma, std::uint32_t first,
                               const std::vector<Conditions>& earlier) {
  static const Conditions kNothing;
  if (base < kBasePrevious) return &kNothing;
  if (base == kBasePrevious) return earlier.empty() ? nullptr : &earlier.back();
  const std::uint32_t premise = lemma.premises[base - kBaseFirstPremise];
  return premise < first ? nullptr : &earlier[premise - first];
}

class RunWriter {
 public:
  RunWriter(const Board& board, std::uint32_t first, std::string& bytes)
      : board_(board), first_(first), bytes_(bytes) {}

  void put_lemma(const Lemma& lemma) {
    put_head(lemma);
    const std::uint64_t own_number = first_ + patterns_.size();
    put(lemma.premises.size());
    for (const std::uint32_t premise : lemma.premises) {
      if (premise >= own_number) throw FormatError("a premise is not an earlier lemma");
      put(own_number - 1 - premise);
    }
    if (lemma.step == Step::Move) put(lemma.hole ? 1 + hole_number(board_, *lemma.hole) : 0);
    if (lemma.step == Step::Mirror) put(static_cast<unsigned>(lemma.mirror));
    if (lemma.step == Step::Cut) put_cases(lemma);
    put_pattern(lemma);
  }

 private:
  void put(std::uint64_t number) { put_number(bytes_, number); }

  void put_head(const Lemma& lemma) {
    const bool has_anchors = lemma.goal != Goal::chain(lemma.goal.attacker);
    put(static_cast<unsigned>(lemma.step) + (lemma.winner == Colour::Black ? kBlackWins : 0) +
        (lemma.goal.attacker == Colour::Black ? kBlackAttacks : 0) + (has_anchors ? kHasAnchors : 0));
    if (!has_anchors) return;
    for (const Anchor& anchor : {lemma.goal.from, lemma.goal.to}) {
      const Hole* hole = std::get_if<Hole>(&anchor);
      put(hole != nullptr ? kBorderAnchors + hole_number(board_, *hole)
                          : static_cast<unsigned>(std::get<Border>(anchor)));
    }
  }

  void put_cases(const Lemma& lemma) {
    put(lemma.cases.size());
    for (const std::optional<Crossing>& crossing : lemma.cases) {
      put(crossing ? 1 + link_number(board_, crossing->first) : 0);
      if (crossing) put(link_number(board_, crossing->second));
    }
  }

  void put_pattern(const Lemma& lemma) {
    Conditions conditions = conditions_of(board_, lemma.pattern);
    std::uint64_t best_base = 0;
    Conditions changes = conditions;
    for (std::uint64_t base = kBasePrevious; base < kBaseFirstPremise + lemma.premises.size(); ++base) {
      const Conditions* pattern = base_pattern(base, lemma, first_, patterns_);
      if (pattern == nullptr) continue;
      Conditions candidate = in_exactly_one(*pattern, conditions);
      if (candidate.size() >= changes.size()) continue;
      best_base = base;
      changes = std::move(candidate);
    }
    put(best_base);
    put(changes.size());
    unsigned next = 0;
    for (const unsigned change : changes) {
      put(change - next);
      next = change + 1;
    }
    patterns_.push_back(std::move(conditions));
  }

  Board board_;
  std::uint32_t first_;
  std::string& bytes_;
  std::vector<Conditions> patterns_;
};

class RunReader {
 public:
  RunReader(const Board& board, std::uint32_t first, NumberReader& reader, std::uint64_t max_conditions)
      : board_(board), first_(first), reader_(reader), conditions_left_(max_conditions) {}

  Lemma read_lemma() {
    Lemma lemma = read_head();
    const std::uint64_t own_number = first_ + patterns_.size();
    lemma.premises.resize(reader_.count("the number of premises"));
    for (std::uint32_t& premise : lemma.premises) {
      premise = static_cast<std::uint32_t>(own_number - 1 - reader_.below(own_number, "a premise"));
    }
    if (lemma.step == Step::Move) {
      const std::uint64_t number = reader_.below(board_.area() + 1, "a move");
      if (number > 0) lemma.hole = numbered_hole(board_, number - 1);
    }
    if (lemma.step == Step::Mirror) lemma.mirror = static_cast<Mirror>(reader_.below(4, "a mirror"));
    if (lemma.step == Step::Cut) read_cases(lemma);
    read_pattern(lemma);
    return lemma;
  }

 private:
  Lemma read_head() {
    const std::uint64_t head = reader_.below(std::uint64_t{2} * kHasAnchors, "a step");
    if (head % kBlackWins > static_cast<unsigned>(Step::Join)) throw FormatError("a step is out of range");
    Lemma lemma;
    lemma.step = static_cast<Step>(head % kBlackWins);
    lemma.winner = (head & kBlackWins) != 0 ? Colour::Black : Colour::White;
    lemma.goal = Goal::chain((head & kBlackAttacks) != 0 ? Colour::Black : Colour::White);
    if ((head & kHasAnchors) != 0) {
      lemma.goal.from = read_anchor();
      lemma.goal.to = read_anchor();
    }
    return lemma;
  }

  Anchor read_anchor() {
    const std::uint64_t number = reader_.below(kBorderAnchors + board_.area(), "an anchor");
    if (number < kBorderAnchors) return static_cast<Border>(number);
    return numbered_hole(board_, number - kBorderAnchors);
  }

  void read_cases(Lemma& lemma) {
    lemma.cases.resize(reader_.count("the number of cases"));
    for (std::optional<Crossing>& crossing : lemma.cases) {
      const std::uint64_t number = reader_.below(board_.area() * kDirections + 1, "a case");
      if (number > 0) crossing = Crossing{numbered_link(board_, number - 1), read_link(board_, reader_)};
    }
  }

  void read_pattern(Lemma& lemma) {
    const std::uint64_t base = reader_.below(kBaseFirstPremise + lemma.premises.size(), "a base");
    const Conditions* pattern = base_pattern(base, lemma, first_, patterns_);
    if (pattern == nullptr) throw FormatError("a base lies before the run");
    Conditions changes(reader_.count("the number of changes"));
    const std::uint64_t bound = static_cast<std::uint64_t>(board_.area()) * kConditionKinds;
    std::uint64_t next = 0;
    for (std::uint16_t& change : changes) {
      change = static_cast<std::uint16_t>(next + reader_.below(bound - next, "a condition"));
      next = change + 1;
    }
    Conditions conditions = in_exactly_one(*pattern, changes);
    if (conditions.size() > conditions_left_) throw FormatError("the patterns expand too much");
    conditions_left_ -= conditions.size();
    lemma.pattern = pattern_of(board_, conditions);
    patterns_.push_back(std::move(conditions));
  }

  Board board_;
  std::uint32_t first_;
  NumberReader& reader_;
  std::uint64_t conditions_left_;
  std::vector<Conditions> patterns_;
};

}  // namespace

std::string encode_lemmas(const Board& board, std::span<const Lemma> lemmas, std::uint32_t first) {
  std::string bytes;
  put_number(bytes, first);
  put_number(bytes, lemmas.size());
  RunWriter writer(board, first, bytes);
  for (const Lemma& lemma : lemmas) writer.put_lemma(lemma);
  return bytes;
}

LemmaRun decode_lemmas(const Board& board, std::string_view bytes, std::uint64_t max_conditions) {
  constexpr std::uint64_t kNumbers = std::uint64_t{1} << 32U;
  NumberReader numbers(bytes);
  LemmaRun run;
  run.first = static_cast<std::uint32_t>(numbers.below(kNumbers, "the first lemma's number"));
  const std::uint64_t count = numbers.below(kNumbers - run.first, "the number of lemmas");
  RunReader reader(board, run.first, numbers, max_conditions);
  while (run.lemmas.size() < count) run.lemmas.push_back(reader.read_lemma());
  if (!numbers.rest().empty()) throw FormatError("data follows the last lemma");
  return run;
}

}  // namespace twixt
