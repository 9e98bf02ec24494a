// The commands for study: books, strategies, connections, reviews and puzzles.
#include <nlohmann/json.hpp>

#include "tests/cli/run.hpp"

namespace twixt::testing {
namespace {

nlohmann::json json_of(int exit_code, const std::string& command, std::vector<std::string> more = {}) {
  more.insert(more.end(), {"--json", "--threads", "1"});
  return nlohmann::json::parse(expect(exit_code, command, more).out);
}

TEST_CASE("a book answers only when it is named, and a damaged one fails by name") {
  const auto shipped = json_of(0, "solve 9x9 pp e5 --book shipped");
  CHECK(shipped["from_book"] == true);
  CHECK(json_of(0, "solve 6x6 pp c3")["from_book"] == false);
  require_parts(expect(3, "solve 12x12 b5 --nodes 5").err, {"--book shipped"});

  const ScratchFolder folder;
  const std::string book = folder.file("c3.twp");
  expect(0, "solve 6x6 c3 --checkpoint", {folder.file("run")});
  require_parts(expect(2, "solve 6x6 c3 --book", {folder.file("run")}).err, {"--proof"});
  expect(0, "solve 6x6 c3 --checkpoint", {folder.file("run"), "--proof", book});
  CHECK(json_of(0, "solve 6x6 d4 b3 --book", {book})["from_book"] == true);
  require_parts(expect(0, "solve 7x7 d4 --book", {book}).err, {"no book is of 7x7"});
  CHECK(json_of(0, "solve 6x6 pp c3 --guide", {book})["from_book"] == false);
  require_parts(expect(0, "solve 7x7 d4 --guide", {book}).err, {"no guide is of 7x7"});
  require_parts(expect(0, "solve 6x6 c3 --open-edges --guide", {book}).err, {"no guide is of 6x6 open"});
  std::string bytes = contents_of(book);
  bytes.back() ^= 1;
  std::ofstream(book, std::ios::binary) << bytes;
  require_parts(expect(1, "solve 6x6 c3 --book", {book}).err, {"c3.twp"});
  require_parts(expect(1, "solve 6x6 pp c3 --guide", {book}).err, {"the guide ", "c3.twp is invalid"});
}

TEST_CASE("a strategy answers every hole, and each losing move has a refutation") {
  const auto moves = json_of(0, "solve 6x6 c3 --all-moves")["moves"];
  std::size_t covered = 0;
  const auto strategy = json_of(0, "strategy 6x6 c3");
  for (const auto& answer : strategy["answers"]) covered += answer["against"].size();
  CHECK(covered == moves.size());
  for (const auto& [hole, move] : moves.items()) CHECK(move["refutation"].is_string());
  require_parts(expect(0, "strategy 6x6 c3 --html -").out, {"<!DOCTYPE html>", "<svg", "href=\"#"});
  require_parts(expect(0, "openings 6x6 --svg -").out, {"<svg", "<polygon"});
}

TEST_CASE("a connection can be confined, shrunk, watched and certified") {
  const ScratchFolder folder;
  const std::string command = "connect 12x12 f4 --from f4 --to top";
  const auto shrunk = json_of(0, command + " --shrink --proof", {folder.file("f4.twp")})["moving_second"];
  CHECK((shrunk["connects"] == true && shrunk["minimal"] == true && !shrunk["line"].empty()));
  require_parts(run_program("twixt-check", {folder.file("f4.twp")}).out, {"f4 to top connects"});
  std::string fewer;
  for (std::size_t i = 1; i < shrunk["zone"].size(); ++i) fewer += shrunk["zone"][i].get<std::string>() + " ";
  CHECK(json_of(0, command + " --within", {fewer})["moving_second"]["connects"] == false);
  CHECK(json_of(0, command + " --within",
                {fewer + shrunk["zone"][0].get<std::string>()})["moving_second"]["connects"] == true);
  CHECK(expect(0, "connect --from c3 --to top --batch -", {}, "8x8 c3\n8x8 pp c3\n").out ==
        "8x8 standard c3\tyes\tyes\n8x8 pp c3\tyes\tyes\n");
}

TEST_CASE("what is not proved is kept apart from the value") {
  const auto open = json_of(3, "solve 24x24 pp l4 c12 --nodes 20");
  CHECK((open["value"] == "unknown" && open["best"].is_null() && !open["unproved_moves"].empty()));
  CHECK(open["reaches"].at(0) == nlohmann::json({{"owner", "white"}, {"pegs", {"l4"}}, {"border", "top"}}));
  require_parts(expect(3, "analyze 24x24 pp l4 c12 --nodes 20").out, {"unknown (unproved: "});
}

TEST_CASE("a review ends in words, and its page keeps names as text") {
  const std::string game = "(;GM[21]SZ[6]RU[PP]PW[<b>Ann];W[b2];B[c4];W[d3];B[e2])";
  require_parts(expect(0, "analyze --file -", {}, game).out, {"d3 by White, throws away a win"});
  const std::string page = expect(0, "analyze --file - --html -", {}, game).out;
  require_parts(page, {"&#60;b&#62;Ann", "<svg"});
  CHECK(page.find("<b>Ann") == std::string::npos);
}

TEST_CASE("a puzzle's answers are its winning moves") {
  for (const std::string position : {"6x6 pp b2 d4", "6x6 pp b2 c4", "5x5 c3"}) {
    const auto report = json_of(0, "puzzle " + position);
    const auto solved = json_of(0, "solve --all-moves " + position);
    std::size_t wins = 0;
    for (const auto& [hole, move] : solved["moves"].items()) {
      wins += static_cast<std::size_t>(move["value"] == solved["to_move"]);
      CHECK(report["false_starts"].contains(hole) == (move["value"] != solved["to_move"]));
    }
    CHECK(report["answers"].size() == wins);
    CHECK(report["unique"] == (wins == 1));
  }
}

}  // namespace
}  // namespace twixt::testing
