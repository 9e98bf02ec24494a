#include "tests/proof/tampering.hpp"

#include <algorithm>

#include "tests/support/random_position.hpp"

namespace twixt::testing {
namespace {

template <class List>
auto any_of_list(List&& list, std::mt19937_64& random) {
  return list[random() % list.size()];
}

template <class Item>
bool is_listed(const std::vector<Item>& list, const Item& item) {
  return std::ranges::find(list, item) != list.end();
}

// A position in pieces.
struct Layout {
  Board board;
  Rules rules;
  Colour turn;
  std::vector<Peg> pegs{};
  std::vector<Link> links{};

  static Layout of(const Position& position) {
    Layout layout{position.board(), position.rules(), position.to_move()};
    for (const Colour colour : {Colour::White, Colour::Black}) {
      for (const Hole hole : position.pegs(colour)) layout.pegs.push_back({colour, hole});
      std::ranges::copy(position.links(colour), std::back_inserter(layout.links));
    }
    return layout;
  }

  [[nodiscard]] std::optional<Position> position() const {
    try {
      return Position::set_up(board, rules, pegs, links, turn);
    } catch (const RuleError&) {
      return std::nullopt;
    }
  }
};

// Those who relied on it rely on the lemma before it instead.
void drop_lemma(Draft& certificate, std::uint32_t dropped) {
  if (dropped == 0) return;
  certificate.lemmas.erase(certificate.lemmas.begin() + dropped);
  const auto renumber = [&](std::vector<std::uint32_t>& numbers) {
    for (std::uint32_t& number : numbers) number -= number >= dropped ? 1 : 0;
  };
  for (Lemma& lemma : certificate.lemmas) renumber(lemma.premises);
  renumber(certificate.statements[0].roots);
}

// Changes one hole. With `cover_up`, no lemma mentions it any more, so that only the steps can object.
void change_hole(Draft& certificate, bool cover_up, std::mt19937_64& random) {
  Layout layout = Layout::of(certificate.statements[0].start);
  const Hole hole = any_of_list(layout.board.holes(), random);
  const auto touches = [&](const Link& link) { return link.upper == hole || link.lower == hole; };
  std::erase_if(layout.pegs, [&](const Peg& peg) { return peg.hole == hole; });
  std::erase_if(layout.links, touches);
  if (random() % 4 != 0) layout.pegs.push_back({static_cast<Colour>(random() % 2), hole});
  certificate.statements[0].start = layout.position().value_or(certificate.statements[0].start);
  if (!cover_up) return;
  for (Lemma& lemma : certificate.lemmas) {
    for (auto* list : {&lemma.pattern.not_losers, &lemma.pattern.not_winners}) {
      if (!is_listed(lemma.pattern.occupied, hole)) std::erase(*list, hole);
    }
  }
}

void change_value(Draft& certificate, std::mt19937_64& random) {
  Statement& statement = certificate.statements[0];
  statement.value = static_cast<Value>((static_cast<unsigned>(statement.value) + 1 + random() % 2) % 3);
  statement.roots.resize(statement.value == Value::Draw ? 2 : 1, statement.roots[0]);
  if (random() % 2 == 0) statement.roots.back() = random() % certificate.lemmas.size();
}

void mutate(Draft& certificate, std::mt19937_64& random) {
  const auto number = static_cast<std::uint32_t>(random() % certificate.lemmas.size());
  Lemma& lemma = certificate.lemmas[number];
  Position& position = certificate.statements[0].start;
  const auto kind = random() % 13;
  if (kind == 0) drop_lemma(certificate, number);
  if (kind == 1) drop_condition(lemma.pattern, random);
  if (kind == 2) lemma.hole = any_of_list(certificate.board.holes(), random);
  if (kind == 3 && !lemma.premises.empty()) lemma.premises.pop_back();
  if (kind == 4) lemma.step = static_cast<Step>(random() % 7);
  if (kind == 5) lemma.winner = opponent(lemma.winner);
  if (kind == 6) certificate.rules = any_of_list(kAllRules, random);
  if (kind == 7) change_value(certificate, random);
  if (kind == 8) position = position.with_turn(opponent(position.to_move()));
  if (kind == 9) position = loosened(position, random);
  if (kind >= 10) change_hole(certificate, kind > 10, random);
}

Colour side_to_move(const Draft& certificate, const Lemma& lemma, std::mt19937_64& random) {
  if (lemma.step == Step::Chain || lemma.step == Step::Cut) return static_cast<Colour>(random() % 2);
  if (lemma.step == Step::Mirror || lemma.step == Step::Block) {
    return side_to_move(certificate, certificate.lemmas[lemma.premises[0]], random);
  }
  return lemma.step == Step::Move ? lemma.winner : opponent(lemma.winner);
}

std::vector<std::optional<Colour>> contents_allowed(const Board& board, const Lemma& lemma, Hole hole) {
  const Colour loser = opponent(lemma.winner);
  if (lemma.goal.from == Anchor(hole) || lemma.goal.to == Anchor(hole)) return {lemma.goal.attacker};
  std::vector<std::optional<Colour>> allowed;
  if (!is_listed(lemma.pattern.occupied, hole)) allowed.assign(2, std::nullopt);
  if (!is_listed(lemma.pattern.not_winners, hole) && board.may_use(lemma.winner, hole)) {
    allowed.emplace_back(lemma.winner);
  }
  if (!is_listed(lemma.pattern.not_losers, hole) && board.may_use(loser, hole)) {
    allowed.insert(allowed.end(), 5, loser);
  }
  return allowed;
}

}  // namespace

Draft mutant_of(Draft certificate, std::mt19937_64& random) {
  for (auto changes = 1 + random() % 2 * (random() % 3); changes > 0; --changes) mutate(certificate, random);
  return certificate;
}

void drop_condition(Pattern& pattern, std::mt19937_64& random) {
  std::size_t index = random() % (1 + pattern.not_losers.size() + pattern.not_winners.size() +
                                  pattern.occupied.size() + pattern.present.size() + pattern.absent.size());
  const auto drop_from = [&](auto& list) {
    const std::size_t size = list.size();
    if (index < size) list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
    index -= size;  // wraps round once the condition is found
  };
  for (auto* list : {&pattern.not_losers, &pattern.not_winners, &pattern.occupied}) drop_from(*list);
  for (auto* list : {&pattern.present, &pattern.absent}) drop_from(*list);
}

std::string damaged(std::string bytes, std::mt19937_64& random) {
  for (auto changes = 1 + random() % 3; changes > 0 && !bytes.empty(); --changes) {
    const std::size_t place =
        random() % (random() % 8 == 0 ? std::min<std::size_t>(8, bytes.size()) : bytes.size());
    const auto kind = random() % 16;
    if (kind == 0) bytes.resize(place);
    if (kind == 1) bytes.erase(place, 1 + random() % 4);
    if (kind == 2) bytes.insert(place, bytes.substr(random() % bytes.size(), random() % 16));
    if (kind == 3) bytes.insert(place, 1 + random() % 10, '\xff');
    if (kind > 3 && kind < 8) bytes[place] = static_cast<char>(random());
    if (kind >= 8) bytes[place] = static_cast<char>(bytes[place] ^ (1 << random() % 7));
  }
  return bytes;
}

std::optional<Position> position_fitting(const Draft& certificate, const Lemma& lemma,
                                         std::mt19937_64& random) {
  Layout layout{certificate.board, certificate.rules, side_to_move(certificate, lemma, random)};
  layout.links = lemma.pattern.present;
  for (const Hole hole : layout.board.holes()) {
    const auto allowed = contents_allowed(layout.board, lemma, hole);
    if (allowed.empty()) return std::nullopt;
    if (const auto colour = any_of_list(allowed, random)) layout.pegs.push_back({*colour, hole});
  }
  std::shuffle(layout.pegs.begin(), layout.pegs.end(), random);
  for (const Peg& peg : layout.pegs) {
    for (int direction = 0; direction < kDirections; ++direction) {
      const Link link = link_from(peg.hole, direction);
      const bool must_be_absent = is_listed(lemma.pattern.absent, link) &&
                                  (peg.colour != lemma.winner || layout.rules == Rules::NoRemoval);
      if (must_be_absent || !is_listed(layout.pegs, {peg.colour, link.lower}) || random() % 5 == 0) continue;
      layout.links.push_back(link);
      if (!layout.position()) layout.links.pop_back();
    }
  }
  return layout.position();
}

}  // namespace twixt::testing
