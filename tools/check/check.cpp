#include "check.hpp"

#include <xxhash.h>
#include <zstd.h>

#include <deque>
#include <iterator>

#include "position.hpp"
#include "steps.hpp"

namespace twixt_check {
namespace {

constexpr std::array kStepNames{"chain", "cut", "move", "replies", "mirror", "block", "join"};
constexpr std::array kRuleNames{"standard", "pp", "no-removal"};
constexpr std::array kValueNames{"white", "black", "draw"};
constexpr int kDraw = 2;
constexpr int kMaxList = 1 << 16;
constexpr int kMaxCases = 1 << 24;
constexpr int kMaxLemmas = 2'000'000'000;

std::string unpack(std::string_view file, std::uint64_t memory) {
  constexpr std::size_t kHeader = kMagic.size() + 1 + 8;
  require(file.starts_with(kMagic), "this is not a certificate");
  require(file.size() > kHeader, "the file is cut short");
  require(file[kMagic.size()] == 1, "the certificate is of a version that this checker does not know");
  std::uint64_t checksum = 0;
  for (const char byte : file.substr(kHeader - 8, 8))
    checksum = checksum << 8U | static_cast<std::uint8_t>(byte);
  const std::string_view frame = file.substr(kHeader);
  require(checksum == XXH64(frame.data(), frame.size(), 0), "the checksum is wrong: damaged or cut short");
  const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  require(size < ZSTD_CONTENTSIZE_ERROR, "the body is not a zstd frame that gives its size");
  require(size <= (1U << 20U) + 100 * file.size(), "the body expands too much");
  if (file.size() + size > memory) throw std::bad_alloc();
  std::string body(size, '\0');
  require(ZSTD_decompress(body.data(), size, frame.data(), frame.size()) == size, "the body is damaged");
  return body;
}

struct Statement {
  std::string line;
  Position position;
  int value = kDraw;
  std::vector<int> roots;
};

// Reads the body once, and checks each lemma as it comes.
class Checker {
 public:
  Checker(std::string_view body, std::uint64_t file_size, std::uint64_t memory)
      : rest_(body),
        board_(read_board()),
        conditions_left_((1U << 22U) + 1000 * file_size),
        memory_left_(memory - file_size - body.size()) {}

  Report run() {
    std::vector<Statement> statements;
    at("the list of statements", [&] {
      for (int left = number(kMaxList); left > 0; --left) statements.push_back(read_statement());
      require(!statements.empty(), "it is empty");
    });
    require(number(kMaxLemmas) == 0, "the lemmas do not start at number 0");
    for (int left = number(kMaxLemmas); left > 0; --left) add_lemma();
    require(rest_.empty(), "data follows the last lemma");
    Report report{"", {}, lemmas_.size()};
    for (const Statement& statement : statements) {
      const std::string value = kValueNames.at(statement.value);
      at("the statement that " + statement.line + " is " + value, [&] { check_statement(statement); });
      report.statements.push_back({statement.line, value});
    }
    return report;
  }

 private:
  template <class Work>
  static void at(const std::string& place, Work work) {
    try {
      work();
    } catch (const Invalid& error) {
      throw Invalid(place + ": " + error.what());
    }
  }

  // The next number, which must be less than `bound`.
  int number(std::int64_t bound) {
    std::int64_t result = 0;
    for (int shift = 0;; shift += 7) {
      require(!rest_.empty(), "the body ends early");
      const auto byte = static_cast<std::uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      result |= std::int64_t{byte & 0x7f} << shift;
      require(result < bound && shift < 35, "a number is out of range");
      if (byte < 0x80) return static_cast<int>(result);
    }
  }

  Board read_board() {
    const auto rules = static_cast<Rules>(number(3));
    const int width = number(kMaxSide + 1);
    const int height = number(kMaxSide + 1);
    require(width >= 4 && height >= 4, "the board is too small");
    return {rules, width, height, number(2) == 1};
  }

  [[nodiscard]] Slot existing(Slot slot) const {
    require(board_.has_slot(slot), "a link is off the board");
    return slot;
  }

  // Reads a list of numbers below `bound`. `take` uses each one and returns its name.
  template <class Take>
  std::string read_list(int bound, Take take) {
    std::string names;
    for (int left = number(bound + 1); left > 0; --left) names += " " + take(number(bound));
    return names;
  }

  Statement read_statement() {
    Position position(board_);
    const auto turn = static_cast<Colour>(number(2));
    std::string set_up;
    for (const Colour colour : {White, Black}) {
      const std::string pegs = read_list(board_.area(), [&](Hole hole) {
        position.add_peg(colour, hole);
        return board_.hole_name(hole);
      });
      if (!pegs.empty()) set_up += (colour == White ? " W:" : " B:") + pegs;
    }
    if (!set_up.empty()) set_up += " links:";
    set_up += read_list(4 * board_.area(), [&](Slot slot) {
      position.add_link(existing(slot));
      return board_.slot_name(slot);
    });
    position.give_turn(turn);
    if (!set_up.empty() || turn == Black) set_up += position.turn() == White ? " turn: W" : " turn: B";
    const std::string moves = read_list(board_.area(), [&](Hole hole) {
      position.play(hole);
      return board_.hole_name(hole);
    });
    const int value = number(3);
    std::vector<int> roots{number(kMaxLemmas)};
    if (value == kDraw) roots.push_back(number(kMaxLemmas));
    return {std::to_string(board_.width) + "x" + std::to_string(board_.height) + " " +
                kRuleNames.at(static_cast<std::size_t>(board_.rules)) + (board_.open_edges ? " open" : "") +
                set_up + moves,
            position, value, roots};
  }

  void check_statement(const Statement& statement) const {
    for (std::size_t i = 0; i < statement.roots.size(); ++i) {
      require(static_cast<std::size_t>(statement.roots[i]) < lemmas_.size(), "its lemma is missing");
      const Lemma& root = lemmas_[statement.roots[i]];
      const bool is_draw = statement.value == kDraw;
      const auto winner = static_cast<Colour>(is_draw ? i : statement.value);
      require(root.winner == winner && root.goal == Goal::chain(is_draw ? enemy(winner) : winner),
              "its lemma has another winner or goal");
      require(root.turn != (statement.position.turn() == winner ? Turn::Loser : Turn::Winner),
              "its lemma has the other side to move");
      require_implied(board_, Knowledge(board_, winner, statement.position.as_pattern(winner)), root.pattern);
    }
  }

  void add_lemma() {
    Lemma lemma;
    try {
      const int head = number(64);
      require(head % 8 < 7, "there is no such step");
      reason_.step = static_cast<Step>(head % 8);
      lemma.winner = (head & 8) != 0 ? Black : White;
      lemma.goal = Goal::chain((head & 16) != 0 ? Black : White);
      if ((head & 32) != 0) lemma.goal = read_anchors(lemma.goal.attacker);
      read_reason();
      lemma.pattern = read_pattern();
    } catch (const Invalid& error) {
      throw Invalid("lemma " + std::to_string(lemmas_.size()) + ": " + error.what());
    }
    try {
      check_step(board_, reason_, lemma);
    } catch (const Invalid& error) {
      throw Invalid("lemma " + std::to_string(lemmas_.size()) + " (" +
                    kStepNames.at(static_cast<std::size_t>(reason_.step)) + "): " + error.what());
    }
    charge(lemma);
    lemmas_.push_back(std::move(lemma));
  }

  void charge(const Lemma& lemma) {
    const std::size_t conditions = lemma.pattern.size() + lemma.reach.size();
    const std::size_t bytes = sizeof(Lemma) + 32 + conditions * sizeof(Condition);
    require(conditions <= conditions_left_, "the patterns expand too much");
    if (bytes > memory_left_) throw std::bad_alloc();
    conditions_left_ -= conditions;
    memory_left_ -= bytes;
  }

  Goal read_anchors(Colour attacker) {
    std::array<Anchor, 2> anchors{};
    for (Anchor& anchor : anchors) {
      anchor = number(kFirstHoleAnchor + board_.area());
      require(anchor < kFirstHoleAnchor ? anchor / 2 == attacker
                                        : board_.may_use(attacker, anchor - kFirstHoleAnchor),
              "an anchor is not the attacker's");
    }
    require(anchors[0] != anchors[1], "the anchors are the same");
    return Goal::between(attacker, anchors[0], anchors[1]);
  }

  void read_reason() {
    reason_.premises.resize(number(kMaxList));
    for (const Lemma*& premise : reason_.premises) {
      premise = &lemmas_[lemmas_.size() - 1 - number(std::ssize(lemmas_))];
    }
    if (reason_.step == Step::Move) reason_.hole = number(board_.area() + 1) - 1;
    if (reason_.step == Step::Mirror) reason_.mirror = number(4);
    if (reason_.step != Step::Cut) return;
    const int slots = 4 * board_.area();
    reason_.cases.assign(number(std::min<std::int64_t>(std::ssize(rest_), kMaxCases)), kLeaf);
    for (auto& [first, second] : reason_.cases) {
      const int entry = number(slots + 1);
      if (entry == 0) continue;
      first = existing(entry - 1);
      second = existing(number(slots));
    }
  }

  Pattern read_pattern() {
    const int base = number(2 + std::ssize(reason_.premises));
    require(base != 1 || !lemmas_.empty(), "its base is missing");
    const int bound = kKinds * board_.area();
    Pattern changes(number(bound + 1));
    int next = 0;
    for (Condition& change : changes) {
      change = static_cast<Condition>(next + number(bound - next));
      next = change + 1;
      require(kind_of(change) < Present ? board_.has_hole(hole_of(change)) : board_.has_slot(slot_of(change)),
              "a condition is off the board");
    }
    if (base == 0) return changes;
    scratch_.clear();
    std::ranges::set_symmetric_difference(
        base == 1 ? lemmas_.back().pattern : reason_.premises[base - 2]->pattern, changes,
        std::back_inserter(scratch_));
    return scratch_;  // a copy has no spare capacity
  }

  std::string_view rest_;
  Board board_;
  std::uint64_t conditions_left_;
  std::uint64_t memory_left_;
  std::deque<Lemma> lemmas_;
  Reason reason_;
  Pattern scratch_;
};

}  // namespace

Report check(std::string_view file, std::uint64_t memory) {
  try {
    const std::string body = unpack(file, memory);
    return Checker(body, file.size(), memory).run();
  } catch (const Invalid& error) {
    return {error.what(), {}, 0};
  }
}

}  // namespace twixt_check
