#include "solver/proof/certificate.hpp"

#include <random>
#include <set>

#include "solver/proof/certificate_text.hpp"
#include "solver/proof/lemma_codec.hpp"
#include "tests/proof/draft.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_position.hpp"

namespace twixt {
namespace {

// Lemmas of every shape, which need not be true.
class LemmaMaker {
 public:
  LemmaMaker(const Board& board, std::uint64_t seed) : holes_(board.holes()), random_(seed) {
    for (const Hole hole : holes_) {
      for (int direction = 0; direction < kDirections; ++direction) {
        if (board.exists(link_from(hole, direction).lower)) links_.push_back(link_from(hole, direction));
      }
    }
  }

  Lemma make(std::uint32_t number) {
    Lemma lemma{.goal = Goal::chain(static_cast<Colour>(random_() % 2)),
                .winner = static_cast<Colour>(random_() % 2),
                .pattern = {some(holes_), some(holes_), some(holes_), some(links_), some(links_)},
                .step = static_cast<Step>(random_() % 7),
                .premises = {},
                .hole = {},
                .cases = {}};
    if (random_() % 3 == 0) lemma.goal.to = one(holes_);
    while (number > 0 && random_() % 3 != 0) lemma.premises.push_back(random_() % number);
    if (lemma.step == Step::Move && random_() % 4 != 0) lemma.hole = one(holes_);
    if (lemma.step == Step::Mirror) lemma.mirror = static_cast<Mirror>(random_() % 4);
    if (lemma.step == Step::Cut) lemma.cases = {Crossing{one(links_), one(links_)}, {}, {}};
    return lemma;
  }

 private:
  template <class Item>
  Item one(const std::vector<Item>& items) {
    return items[random_() % items.size()];
  }

  // Mostly from the ends of the list, so that patterns resemble each other.
  template <class Item>
  std::vector<Item> some(const std::vector<Item>& items) {
    std::set<Item> chosen{items.front(), items.back()};
    while (random_() % 2 == 0) chosen.insert(one(items));
    return {chosen.begin(), chosen.end()};
  }

  std::vector<Hole> holes_;
  std::vector<Link> links_;
  std::mt19937_64 random_;
};

std::vector<Lemma> made_up_lemmas(const Board& board, std::uint32_t first, std::uint32_t count) {
  LemmaMaker maker(board, first + count);
  std::vector<Lemma> lemmas;
  while (lemmas.size() < count) lemmas.push_back(maker.make(first + lemmas.size()));
  return lemmas;
}

TEST_CASE("a run of lemmas reads back without the runs before it") {
  for (const Board board : {Board{4, 4}, Board{9, 5}, Board{12, 12, true}, Board{24, 24}}) {
    for (const std::uint32_t first : {0U, 7U, 4'000'000'000U}) {
      const std::vector<Lemma> lemmas = made_up_lemmas(board, first, 200);
      const LemmaRun run = decode_lemmas(board, encode_lemmas(board, lemmas, first));
      CHECK(run.first == first);
      CHECK(run.lemmas == lemmas);
    }
  }
}

TEST_CASE("a run that is cut short, too long or too large is refused") {
  const Board board{6, 6};
  const std::string bytes = encode_lemmas(board, made_up_lemmas(board, 0, 10));
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    CHECK_THROWS_AS(decode_lemmas(board, bytes.substr(0, size)), FormatError);
  }
  CHECK_THROWS_AS(decode_lemmas(board, bytes + '\0'), FormatError);
  CHECK_THROWS_AS(decode_lemmas(board, bytes, 20), FormatError);
}

TEST_CASE("a lemma that could not be read back is not written") {
  Lemma lemma;
  lemma.premises = {0};
  CHECK_THROWS_AS(encode_lemmas({6, 6}, std::vector{lemma}), FormatError);
  lemma.premises.clear();
  lemma.pattern.occupied = {{0, 0}};
  CHECK_THROWS_AS(encode_lemmas({6, 6}, std::vector{lemma}), FormatError);
}

TEST_CASE("a certificate reads back, and no bit of it can change unnoticed") {
  std::mt19937_64 random(1);
  const Board board{7, 6};
  for (const Rules rules : testing::kAllRules) {
    const Position position = testing::loosened(testing::random_position(board, rules, 16, random), random);
    const testing::Draft draft{
        board,
        rules,
        {{position, {}, Value::Draw, {3, 4}}, {Position(board, rules), {{2, 2}, {3, 3}}, Value::Black, {1}}},
        made_up_lemmas(board, 0, 5)};
    std::string file = draft.file();
    CHECK(decode_certificate(file) == draft.certificate());
    CHECK(decode_certificate(file).lemmas.unpacked() == draft.lemmas);
    for (char& byte : file) {
      const char original = byte;
      byte = static_cast<char>(byte ^ (1 << random() % 8));
      CHECK_THROWS_AS(decode_certificate(file), FormatError);
      byte = original;
    }
  }
}

TEST_CASE("the text form shows every part") {
  const Link link{{1, 0}, {2, 2}};
  const Link crosser{{2, 0}, {1, 2}};
  const Lemma lemma{.goal = {Colour::White, Border::Top, Hole{2, 2}},
                    .winner = Colour::Black,
                    .pattern = {{{1, 1}}, {{1, 1}, {2, 1}}, {{3, 3}}, {link}, {crosser}},
                    .step = Step::Cut,
                    .premises = {1, 2},
                    .hole = {},
                    .cases = {Crossing{link, crosser}, {}, {}}};
  CHECK(lemma_text(3, lemma) ==
        "3 black parts top c3; cut cases b1-c3/c1-b3 . . from 1 2; not-losers b2; not-winners b2 c2; "
        "occupied d4; present b1-c3; absent c1-b3");
  CHECK(statement_text({Position({5, 5}, Rules::Pp), {{2, 2}}, Value::Draw, {8, 9}}) ==
        "statement 5x5 pp c3 is draw by 8 9");
}

}  // namespace
}  // namespace twixt
