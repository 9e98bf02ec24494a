// The grammar, and the judgement of each kind of claim.
#include <sstream>

#include "solver/reference/reference.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_position.hpp"
#include "tools/claims/claim_file.hpp"
#include "tools/claims/claim_parser.hpp"
#include "tools/claims/judge.hpp"

namespace twixt::claims {
namespace {

Finding finding_for(const std::string& line, const Limits& limits = {}) {
  const std::vector<Claim> claims = parse_claims(line);
  REQUIRE(claims.size() == 1);
  Solver solver;
  return judge(claims[0], {solver, limits});
}

std::string result_for(const std::string& line) { return std::string(name(finding_for(line).result)); }

std::string complaint_about(const std::string& line) {
  try {
    parse_claims(line);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST_CASE("a claim reads the same however it is typed") {
  const auto line =
      GENERATE(as<std::string>(), "6x6 pp c3 is white", "6X6 PP C3 IS WHITE.", "6x6 pp c3\twhite",
               "\"6x6 pp c3\",\"white\",", "6x6 pp c3;white", "  - `6x6 pp c3` is a win for White  # why",
               "3. White wins 6x6 pp c3", "6x6 c3 is a first-player win under pp",
               "6x6 pp W: c3 turn: black is white", "6x6 pp W: c3 turn: black white win");
  INFO(line);
  const Claim claim = parse_claims(line).at(0);
  CHECK(claim.subject.position == parse_position_line("6x6 pp c3").position);
  CHECK(std::get<HasValue>(claim.predicate).test.value == Value::White);
}

TEST_CASE("a line may hold no claim, or one for each rule set") {
  for (const char* line : {"", " \t", "# 5x5 is white", ";;"}) CHECK(parse_claims(line).empty());
  CHECK(parse_claims("5x5 is a draw under every rule set").size() == 3);
}

TEST_CASE("a file may have a title and named columns") {
  using Texts = std::vector<std::string>;
  const auto texts_of = [](const std::string& contents) {
    std::istringstream input(contents);
    ClaimFile file(input, [](long, const std::string&) {});
    Texts texts;
    while (const std::optional<std::string> text = file.next()) texts.push_back(*text);
    return texts;
  };
  CHECK(texts_of("Claims for 5x5, 2026\n\n5x5 is a draw\nMore claims\n") ==
        Texts{"5x5 is a draw", "More claims"});
  CHECK(texts_of("White always wins\n") == Texts{"White always wins"});
  CHECK(texts_of("# position\tvalue\n5x5 c3\tdraw\n#5x5\twhite\n4x4 has 8 moves\n") ==
        Texts{"5x5 c3 is draw", "4x4 has 8 moves"});
  CHECK(texts_of("Note,Distance,Value,Position\n\"a, b\",5,white,\"5x5 b4,b2\"\n,,draw,5x5\n") ==
        Texts{"5x5 b4,b2 is white in 5", "5x5 is draw"});
  CHECK(std::get<HasValue>(parse_claims("5x5 b4 b2;white;5.0").at(0).predicate).distance == 5);
}

TEST_CASE("a claim that could be misread is refused, with the cause") {
  CHECK(complaint_about("6x6 c3 wins") == "'wins': expected a value: white, black or draw");
  CHECK(complaint_about("6x6 c3 c3 is white") == "ply 2, 'c3': the hole c3 is occupied");
  CHECK(complaint_about("6x6 with swap is black").ends_with("a second-player win"));
  CHECK(complaint_about("6x6 c3 with swap is a draw").ends_with("only an empty board has a value with swap"));
  CHECK(complaint_about("6x6 pp is white under standard") == "'pp': the rule set is given twice");
  CHECK(complaint_about("5x5 is a draw in 3") == "'3': a draw has no distance");
  CHECK(complaint_about("a2 is the only win on 6x6") == "'a2': this is not a legal move");
  CHECK(complaint_about("every move in 5x5 b1 a2 c3 a3 d5 wins").ends_with("there are no moves"));
  CHECK(complaint_about("6x6 has 99999999999999999999 moves").ends_with("the number is too large"));
  CHECK(complaint_about("9 links cross c3-c5 on 8x8").ends_with("the board has no such link"));
  CHECK(complaint_about("6x6 has 6 sequences of 1 peg up to symmetry").starts_with("only moves"));
  CHECK(complaint_about("30x30 is white").starts_with("'30x30'"));
  CHECK(complaint_about("6x6 c3").find("expected a claim") != std::string::npos);
}

TEST_CASE("a false claim of each kind is refuted") {
  const auto [line, reason] = GENERATE(table<std::string, std::string>({
      {"5x5 is a first-player win", "it is a draw"},
      {"6x6 c3 is not white", "White wins"},
      {"5x5 b4 b2 is white in 7", "White wins in 5"},
      {"5x5 with swap is a second-player win", "it is a draw"},
      {"6x6 with swap is a draw", "can always choose the winning side"},
      {"6x6 with swap is a first-player win", "can always choose the winning side"},
      {"every first move on 6x6 wins", "Black wins"},
      {"no first move on 4x4 draws", "it is a draw"},
      {"c1 is the only win in 5x5 b3 b2", "after d2 White wins"},
      {"c1 d2 c2 are the only wins in 5x5 b3 b2", "after c2 it is a draw"},
      {"no black chain is possible on 5x5", "is a possible black chain"},
      {"5x5 has 6 first moves", "the count is 15"},
      {"5x5 no-removal has 1 sequence of 2 pegs", "the count is 216"},
      {"c3 has no link to the top row on 5x5", "the count is 2: b1-c3 d1-c3"},
      {"8 links cross b1-c3 on 4x4", "the count is 5: c1-b3 b2-d3 c2-a3 c2-b4 d2-b3"},
      {"4x4 pp has 9454 positions up to symmetry", "the count is 2,398"},
      {"no position of 4x4 pp is a draw", "9,454 of 9,454 positions; the value of the shortest is draw"},
      {"standard and no-removal agree on 5x4 b1 a2", "white under standard and draw under no-removal"},
  }));
  const Finding finding = finding_for(line);
  INFO(line << ": " << finding.reason);
  CHECK(finding.result == Result::Refuted);
  CHECK(finding.reason.ends_with(reason));
}

TEST_CASE("at a limit a claim is unknown, unless what is known settles it") {
  const Limits limits{.deadline = Limits::in_seconds(0)};
  for (const char* line :
       {"20x20 is white", "20x20 is not white", "every move on 20x20 wins", "20x20 with swap is a draw",
        "pp and standard agree on 6x6", "6x6 has 5 positions"}) {
    INFO(line);
    CHECK(finding_for(line, limits).result == Result::Unknown);
  }
  CHECK(finding_for("20x20 with swap is a first-player win", limits).result == Result::Refuted);
}

TEST_CASE("claims about random positions are judged as the reference search judges them") {
  std::mt19937_64 random(2);
  for (std::size_t i = 0; i < 60; ++i) {
    const Position position = testing::random_position({5, 5}, testing::kAllRules.at(i % 3), 9, random);
    const std::string line = position_line(position);
    const Value value = reference::solve(position).value;
    const auto claimed = static_cast<Value>(random() % 3);
    const Finding finding = finding_for(line + " is " + std::string(name(claimed)));
    INFO(line);
    REQUIRE(finding.result == (claimed == value ? Result::Proved : Result::Refuted));
    Position end = position;
    for (const Move& move : finding.counter_example.value_or(std::vector<Move>())) end.play(move);
    if (claimed != value) CHECK(name(end.state()) == name(value));
    for (const Colour colour : {Colour::White, Colour::Black}) {
      CHECK(result_for("no " + std::string(name(colour)) + " chain is possible in " + line) ==
            (position.has_possible_chain(colour) ? "refuted" : "proved"));
    }
  }
}

}  // namespace
}  // namespace twixt::claims
