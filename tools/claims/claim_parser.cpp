#include "tools/claims/claim_parser.hpp"

#include <algorithm>
#include <charconv>

#include "solver/analysis/distinct_moves.hpp"
#include "tools/claims/claim_words.hpp"
#include "tools/cli/input.hpp"

namespace twixt::claims {
namespace {

std::string joined_words(const std::vector<Word>& words, std::string Word::*spelling) {
  std::string text;
  for (const Word& word : words) text += (text.empty() ? "" : " ") + word.*spelling;
  return text;
}

// The parts of a line that matched a form, read as what they stand for.
class Reading {
 public:
  Reading(Parts parts, const PositionDefaults& defaults, bool up_to_symmetry)
      : parts_(std::move(parts)), defaults_(defaults), up_to_symmetry_(up_to_symmetry) {}

  [[nodiscard]] bool has(std::string_view part) const { return parts_.contains(part); }
  [[nodiscard]] std::string word(const std::string& part) const {
    return joined_words(parts_.at(part), &Word::plain);
  }
  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] bool up_to_symmetry() const { return up_to_symmetry_; }

  // `rules` names the part that gives the rule set, if the form has one.
  [[nodiscard]] Game game_under(const std::string& rules) const {
    PositionDefaults defaults = defaults_;
    if (has(rules)) defaults.rules = parse_rules(word(rules));
    defaults.override_rules = has(rules);
    return parse_position_line(joined_words(parts_.at("POSITION"), &Word::typed), defaults);
  }

  template <class Number>
  [[nodiscard]] Number number(const std::string& part) const {
    const std::string digits = word(part) == "no" ? "0" : word(part);
    Number result = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), result).ec != std::errc()) {
      throw error(part, "the number is too large");
    }
    return result;
  }
  [[nodiscard]] std::uint64_t count() const { return number<std::uint64_t>("COUNT"); }

  // "a win for the first player" is "first".
  [[nodiscard]] std::string value_word() const {
    std::vector<Word> words = parts_.at("VALUE");
    std::erase_if(words, [](const Word& each) { return each.plain == "player" || each.plain == "for"; });
    std::string text = joined_words(words, &Word::plain);
    for (const std::string side : {"white", "black", "first", "second"}) {
      if (text == side + " win" || text == "win " + side) return side;
    }
    return text;
  }

  [[nodiscard]] Value value() const {
    const std::string text = value_word();
    if (text == "white" || text == "first") return Value::White;
    if (text == "black" || text == "second") return Value::Black;
    if (text == "draw") return Value::Draw;
    throw error("VALUE", "expected a value: white, black or draw");
  }

  // A move may also win or lose, for the side that makes it.
  [[nodiscard]] Value move_value() const {
    if (game_.position.legal_holes().empty()) throw InputError("the game is over, so there are no moves");
    const Colour mover = game_.position.to_move();
    if (value_word() == "win") return win_for(mover);
    return value_word() == "loss" ? win_for(opponent(mover)) : value();
  }

  [[nodiscard]] std::vector<Hole> legal_holes() const {
    const std::vector<Hole> legal = game_.position.legal_holes();
    std::vector<Hole> holes;
    for (const Word& each : parts_.at("HOLES")) {
      const std::optional<Hole> hole = parse_hole(each.plain);
      if (!hole) continue;
      if (std::ranges::find(legal, *hole) == legal.end())
        throw InputError("this is not a legal move", {.token = each.typed});
      holes.push_back(*hole);
    }
    return holes;
  }

  [[nodiscard]] InputError error(const std::string& part, const std::string& reason) const {
    return InputError(reason, {.token = joined_words(parts_.at(part), &Word::typed)});
  }

 private:
  Parts parts_;
  PositionDefaults defaults_;
  bool up_to_symmetry_;
  Game game_ = game_under("RULES");
};

Predicate read_value(const Reading& line) {
  HasValue claim{{line.value(), line.has("not")}};
  if (line.has("PEGS")) claim.distance = line.number<int>("PEGS");
  if (claim.distance && claim.test.value == Value::Draw) throw line.error("PEGS", "a draw has no distance");
  return claim;
}

Predicate read_swap_value(const Reading& line) {
  const Position& position = line.game().position;
  if (position != Position(position.board(), position.rules())) {
    throw line.error("POSITION", "only an empty board has a value with swap");
  }
  const std::string winner = line.value_word();
  if (winner == "draw") return HasSwapValue{SwapWinner::Nobody};
  if (winner == "first" || winner == "second")
    return HasSwapValue{winner == "first" ? SwapWinner::First : SwapWinner::Second};
  throw line.error("VALUE", "with swap, expected a draw, a first-player win or a second-player win");
}

Predicate read_every_move(const Reading& line) { return EveryMove{{line.move_value(), line.has("no")}}; }

Predicate read_only_moves(const Reading& line) {
  OnlyMoves claim{{}, line.move_value()};
  const Board& board = line.game().position.board();
  for (const Mirror mirror :
       line.up_to_symmetry() ? symmetries_of(line.game().position) : std::vector{Mirror::None}) {
    for (const Hole hole : line.legal_holes()) claim.holes.push_back(mirrored(board, mirror, hole));
  }
  return claim;
}

Predicate read_no_chain(const Reading& line) {
  if (!line.has("white|black")) return NoChain{{Colour::White, Colour::Black}};
  return NoChain{{*parse_colour(line.word("white|black"))}};
}

Predicate read_move_count(const Reading& line) { return MoveCount{line.count(), line.up_to_symmetry()}; }
Predicate read_sequence_count(const Reading& line) {
  return SequenceCount{line.count(), line.number<int>("PEGS")};
}
Predicate read_position_count(const Reading& line) {
  return PositionCount{line.count(), line.up_to_symmetry()};
}
Predicate read_every_position(const Reading& line) { return EveryPosition{{line.value(), line.has("no")}}; }

Predicate read_border_links(const Reading& line) {
  const Hole hole = *parse_hole(line.word("HOLE"));
  if (!line.game().position.board().exists(hole)) throw line.error("HOLE", "the board has no such hole");
  return BorderLinkCount{line.count(), hole, *parse_border(line.word("BORDER"))};
}

Predicate read_crossings(const Reading& line) {
  const Link link = *parse_link(line.word("LINK"));
  const Board& board = line.game().position.board();
  if (direction_of(link) < 0 || !board.exists(link.upper) || !board.exists(link.lower)) {
    throw line.error("LINK", "the board has no such link");
  }
  return CrossingCount{line.count(), link};
}

Predicate read_disagreements(const Reading& line) {
  return Disagreements{line.has("COUNT") ? line.count() : 0, line.up_to_symmetry(),
                       line.game_under("OTHER").position};
}

struct Form {
  std::string_view words;
  Predicate (*read)(const Reading&);
};

// The first that matches counts, so those that start with a position come last.
constexpr std::array<Form, 25> kForms{{
    {"every first? move in POSITION is? VALUE", read_every_move},
    {"no first? move in POSITION is? VALUE", read_every_move},
    {"every position in POSITION is? VALUE", read_every_position},
    {"no position in POSITION is? VALUE", read_every_position},
    {"no white|black? chain is possible in POSITION", read_no_chain},
    {"HOLES is only VALUE in POSITION", read_only_moves},
    {"only HOLES VALUE in POSITION", read_only_moves},
    {"only VALUE in POSITION is HOLES", read_only_moves},
    {"HOLE has COUNT link to BORDER border? in POSITION", read_border_links},
    {"COUNT link cross LINK in POSITION", read_crossings},
    {"RULES and OTHER always? agree in POSITION", read_disagreements},
    {"RULES and OTHER disagree in COUNT position in POSITION", read_disagreements},
    {"VALUE win in? POSITION with swap", read_swap_value},
    {"VALUE win in? POSITION in PEGS peg?", read_value},
    {"VALUE win in? POSITION", read_value},
    {"with swap POSITION is VALUE", read_swap_value},
    {"POSITION with swap is? VALUE", read_swap_value},
    {"POSITION is? VALUE with swap", read_swap_value},
    {"POSITION has COUNT first|legal? move", read_move_count},
    {"POSITION has COUNT sequence in PEGS peg|move", read_sequence_count},
    {"POSITION has COUNT position", read_position_count},
    {"POSITION is not VALUE", read_value},
    {"POSITION is? VALUE", read_value},
    {"POSITION is? VALUE in PEGS peg?", read_value},
    {"POSITION VALUE PEGS", read_value},
}};

// Removes the last words, if they match the form.
std::optional<Parts> take_ending(std::vector<Word>& words, std::string_view form) {
  const std::ptrdiff_t length = 1 + std::ranges::count(form, ' ');
  if (std::ssize(words) <= length) return std::nullopt;
  std::optional<Parts> parts = match_form(form, {words.end() - length, words.end()});
  if (parts) words.erase(words.end() - length, words.end());
  return parts;
}

Claim read_claim(const std::vector<Word>& words, const PositionDefaults& defaults, bool up_to_symmetry) {
  for (const Form& form : kForms) {
    std::optional<Parts> parts = match_form(form.words, words);
    if (!parts) continue;
    const Reading reading(std::move(*parts), defaults, up_to_symmetry);
    if (up_to_symmetry &&
        (form.read == read_sequence_count || form.read == read_border_links || form.read == read_crossings)) {
      throw InputError("only moves and positions can be counted up to symmetry");
    }
    cli::require_solvable(reading.game().position.board());
    return {reading.game(), form.read(reading)};
  }
  throw InputError(
      "expected a claim such as `6x6 c3 is white`, or a comment after #; `twixt verify --forms` lists the "
      "forms",
      {.token = joined_words(words, &Word::typed)});
}

}  // namespace

std::vector<Claim> parse_claims(std::string_view line, const PositionDefaults& defaults) {
  std::vector<Word> words = claim_words(claim_text(line));
  if (words.empty()) return {};
  bool up_to_symmetry = take_ending(words, "up to symmetry").has_value();
  std::vector<Rules> rule_sets;
  if (take_ending(words, "under every rule set|sets")) {
    rule_sets = {Rules::Standard, Rules::Pp, Rules::NoRemoval};
  } else if (const std::optional<Parts> parts = take_ending(words, "under RULES")) {
    rule_sets = {*parse_rules(parts->at("RULES")[0].plain)};
  }
  up_to_symmetry = up_to_symmetry || take_ending(words, "up to symmetry");
  if (rule_sets.empty()) return {read_claim(words, defaults, up_to_symmetry)};

  const auto named =
      std::ranges::find_if(words, [](const Word& word) { return parse_rules(word.plain).has_value(); });
  if (named != words.end()) throw InputError("the rule set is given twice", {.token = named->typed});
  std::vector<Claim> claims;
  for (const Rules rules : rule_sets) {
    PositionDefaults chosen = defaults;
    chosen.rules = rules;
    claims.push_back(read_claim(words, chosen, up_to_symmetry));
  }
  return claims;
}

}  // namespace twixt::claims
