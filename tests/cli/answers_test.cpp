// What each command answers, for people and for scripts.
#include <algorithm>

#include "tests/cli/run.hpp"

namespace twixt::testing {
namespace {

TEST_CASE("solve gives a line that can be fed back") {
  const std::string answer = expect(0, "solve --size 5 b1 d2 c4 --distance --json").out;
  require_parts(answer, {R"({"position":"5x5 standard b1 d2 c4","size":"5x5","rules":"standard")",
                         R"("to_move":"black","value":"black","possible":["black"],"best":")",
                         R"("distance":7)", R"("nodes":)", R"("seconds":)"});
  std::string line = between(answer, R"("line":[)", ']');
  std::erase(line, '"');
  REQUIRE(split_at(',', line).size() == 7);
  require_parts(expect(0, "solve --json", {between(answer, R"("position":")", '"'), line}).out,
                {R"("to_move":null,"value":"black")", R"("best":null,"line":[])"});
  require_parts(expect(0, "solve 5x5 b1 d2 c4").out, {"(W)", "Black wins (standard rules)", "Best", "Line"});
}

TEST_CASE("solve gives the value of every move, and the must-play set") {
  require_parts(
      expect(0, "solve 6x6 pp --all-moves --json").out,
      {R"("c1":{"value":"black","move":"c1","refutation":)", R"("c2":{"value":"white","move":"c2"})"});
  require_parts(expect(0, "solve 5x5 pp --all-moves --distance --json").out,
                {R"("distance":null,"moves":{"b1":{"value":"draw","move":"b1","distance":null})"});
  require_parts(expect(0, "solve 5x5 pp b1 a2 c3 --must-play --json").out,
                {R"("threatened":true)", R"("must_play":[])"});
  require_parts(expect(0, "solve 5x5 pp --must-play").out, {"there is no threat to answer"});
}

TEST_CASE("openings lists every first move, even where the empty board is a dead draw") {
  const std::string four = expect(0, "openings --size 4 --rules pp --json").out;
  require_parts(four, {R"("size":"4x4","rules":"pp")", R"("swap_value":"draw")", R"("c4":{"value":"draw")"});
  require_parts(expect(0, "openings --size 6").out, {"White wins", "the second player wins"});
}

TEST_CASE("show and perft describe a position") {
  require_parts(expect(0, "show 6x6 c3 a2 b1 --json").out,
                {R"("to_move":"black","state":"open")", R"("pegs":{"white":["b1","c3"],"black":["a2"]})",
                 R"("links":{"white":["b1-c3"],"black":[]})"});
  require_parts(expect(0, "show 6x6 pp --values --zone --json").out,
                {R"("value":"white")", R"("c1":{"value":"black")", R"("zone":[")"});
  require_parts(expect(0, "show 48x48 au40 --size 8 --rules pp").err, {"comes before --size"});
  require_parts(expect(0, "show 12x12 open l5").out, {"a model of the diagram"});
  REQUIRE(expect(0, "perft 5x5 no-removal --depth 3").out == "2898\n");
  require_parts(expect(0, "perft 5x5 no-removal --depth 2 --json").out, {R"("count":216)"});
}

TEST_CASE("analyze marks the mistakes, in SGF too") {
  const ScratchFolder folder;
  const std::string answer = expect(0, "analyze 6x6 pp c1 --json --sgf", {folder.file("notes.sgf")}).out;
  require_parts(answer, {R"("start_value":"white","value":"black","closing_plies_proved":1)",
                         R"("threw_away":"win","better":")"});
  const std::string better = between(answer, R"("better":")", '"');
  require_parts(expect(0, "solve --json 6x6 pp " + better).out, {R"("value":"white")"});
  require_parts(contents_of(folder.file("notes.sgf")), {"W[c1]BM[1]", "W[" + better + "]"});
  require_parts(expect(0, "show --file", {folder.file("notes.sgf")}).out, {"6x6 pp c1\n"});
  require_parts(expect(0, "analyze 6x6 pp c1").out, {"throws away a win; better is"});
}

TEST_CASE("connect answers for both orders, and draws the zone") {
  require_parts(expect(0, "connect 12x12 f3 --from F3 --to Top").out,
                {"Moving first: yes, with", "Moving second: yes", "* zone"});
  require_parts(
      expect(0, "connect 5x5 b1 a2 c3 a3 d5 --from a2 --to right --json").out,
      {R"("owner":"black","moving_first":{"connects":false)", R"("moving_second":{"connects":false)"});
}

TEST_CASE("an output file may be standard output, and is tried before the work") {
  const ScratchFolder folder;
  for (const std::string command : {"show 6 c3 --svg", "connect 6 c3 --from c3 --to top --svg",
                                    "analyze 6 c3 --sgf", "convert 6 c3 --to sgf --out"}) {
    expect(0, command + " " + folder.file("out") + " --quiet");
    const std::string printed = expect(0, command + " -").out;
    REQUIRE(printed.substr(0, 20) == contents_of(folder.file("out")).substr(0, 20));
    REQUIRE(expect(2, command + " " + folder.file("missing/out")).out.empty());
  }
  require_parts(expect(0, "show 6 --svg - --caption <b>&").out, {"&#60;b&#62;&#38;"});
}

TEST_CASE("analyze and connect resume from a checkpoint, and refuse another board's") {
  for (const std::string command : {"analyze 6x6 pp c1 d3", "connect 8x8 pp d5 --from d5 --to top"}) {
    const ScratchFolder folder;
    const std::string run = command + " --threads 1 --json --checkpoint " + folder.file("saved");
    const auto nodes = [&] { return std::stoll(between(expect(0, run).out, R"("nodes":)", ',')); };
    const long long first = nodes();
    REQUIRE(nodes() < first);
    expect(2, "analyze 5x5 --checkpoint " + folder.file("saved"));
  }
}

TEST_CASE("a limit gives unknown and exit code 3") {
  require_parts(expect(3, "solve 24x24 l12 m10 --time-limit 0.05 --json").out,
                {R"("value":"unknown","possible":["white","black","draw"],"best":null)"});
  require_parts(expect(3, "openings --size 14 --time-limit 0.05 --json").out, {R"("swap_value":"unknown")"});
  require_parts(expect(3, "analyze 24x24 l12 m10 --time-limit 0.05").out, {"the last 0 of 2 moves"});
  require_parts(expect(3, "connect 24x24 l12 --from l12 --to top --time-limit 0.05").out,
                {"second: unknown"});
  REQUIRE(expect(3, "perft 24x24 --depth 9 --time-limit 0.05").out == "unknown\n");
}

TEST_CASE("the benchmark's signature repeats") {
  const std::string command = "bench --suite random-9x9 --count 1 --seed 2 --reference 100 --json";
  const std::string first = expect(0, command).out;
  require_parts(first, {R"({"case":"9x9 pp )", R"("peak_mib":)", R"("reference":null)"});
  const std::string signature = between(first, R"("signature":)", '}');
  REQUIRE(std::stoll(signature) > 0);
  REQUIRE(between(expect(0, command).out, R"("signature":)", '}') == signature);
  require_parts(expect(3, "bench --rules pp --time-limit 0").out,
                {"5x5 pp, all first moves", "No signature"});
}

TEST_CASE("the benchmark counts lemmas, and holds another program to its values") {
  const auto against = [](const std::string& value) {
    return run_twixt({"bench", "--suite", "large", "--lemmas", "--json", "--against",
                      R"(echo '{"value":")" + value + R"(","nodes":7,"seconds":1}'; :)"});
  };
  const Finished open = against("unknown");
  REQUIRE(open.exit_code == 0);
  require_parts(open.out, {R"("lemmas":)", R"("against":{"nodes":7,)", R"("complete":false)",
                           R"("times_faster":null)"});
  const Finished wrong = against("draw");
  REQUIRE(wrong.exit_code == 1);
  require_parts(wrong.err, {"the other program disagrees on 12x12"});
  require_parts(expect(2, "bench --against true").err, {"'true' gave no answer for 4x4 pp"});
}

TEST_CASE("the benchmark has a suite for tables") {
  require_parts(expect(0, "bench --suite tables --size 4 --json").out, {R"("size":"4x4")"});
  expect(2, "bench --size 4");
}

TEST_CASE("every command has help") {
  const std::string commands = between(expect(2, "").err, "needs a command: ", ';');
  for (std::string command : split_at(',', commands)) {
    std::erase(command, ' ');
    require_parts(expect(0, command + " --help").out, {"Usage:"});
  }
  for (const std::string command : {"solve", "openings", "show", "perft", "analyze", "connect", "bench"})
    require_parts(expect(0, "help " + command).out, {"Examples:\n  twixt " + command});
}

}  // namespace
}  // namespace twixt::testing
