// Bad input, and batches.
#include "tests/cli/run.hpp"

namespace twixt::testing {
namespace {

TEST_CASE("a bad position is refused with the ply, the token and the reason") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"6 c3 c3", R"(occupied","ply":2,"token":"c3")"},
      {"6 a1", R"(6x6 board","ply":1,"token":"a1")"},
      {"6 c3 c1", R"(Black may not play","ply":2,"token":"c1")"},
      {"5 b1 a2 c3 a3 d5 a4", R"(White has won","ply":6,"token":"a4")"},
      {"6 W: b1 c3 links: b1-c4", "impossible set-up"},
      {"3x3", "from 4 to 48"},
      {"30x30", "searching stops at 24x24"},
      {"c3", "size is missing"}};
  for (const auto& [position, part] : cases) {
    const Finished finished = expect(2, "solve --json " + position);
    require_parts(finished.out, {R"({"error":{"message":")", part});
    require_parts(finished.err, {"twixt: "});
  }
}

TEST_CASE("bad usage is refused by name") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"slove 6", "'slove'"},
      {"solve 6 --fast", "'--fast'"},
      {"solve 6 --threads 0", "--threads takes"},
      {"solve 6 --time-limit -1", "--time-limit takes"},
      {"solve 6 --rules hex", "standard, pp, no-removal"},
      {"solve 6 c3 --ply 2", "from 0 to 1"},
      {"solve 6 --batch -", "give no other"},
      {"solve --file /", "cannot read /"},
      {"openings 6 c3", "empty board"},
      {"perft 6", "--depth is required"},
      {"show 6 --numbers", "need --svg"},
      {"connect 6 c3 --from c4 --to top", "no peg at c4"},
      {"connect 6 c3 --from c3 --to up", "--to takes"}};
  for (const auto& [command, part] : cases) {
    const Finished finished = expect(2, command);
    require_parts(finished.err, {part});
    REQUIRE(finished.out.empty());
  }
}

TEST_CASE("a file's name in place of a position gets a hint") {
  const ScratchFolder folder;
  std::ofstream(folder.file("game")) << "6x6 c3\n";
  require_parts(expect(2, "solve", {folder.file("game")}).err, {"put --file before it"});
}

TEST_CASE("a batch answers each line in order, and goes on after a bad one") {
  const std::string input =
      "# a comment\n5x5 pp\tnot read\n\n6x6 c3 c3\n" + std::string(1 << 20, 'a') + "\n30x30\n6x6 pp c1";
  const std::vector<std::string> lines = split_at('\n', expect(2, "solve --batch - --json", {}, input).out);
  REQUIRE(lines.size() == 5);
  require_parts(lines[0], {R"("value":"draw")"});
  require_parts(lines[1], {R"("line":4,"ply":2,"token":"c3")"});
  require_parts(lines[2], {"longer than", R"("line":5)"});
  require_parts(lines[3], {R"("line":6)"});
  require_parts(lines[4], {R"("value":"black")"});
}

TEST_CASE("bad input outranks a limit") {
  expect(3, "solve --batch - --time-limit 0", {}, "24x24\n");
  expect(2, "solve --batch - --time-limit 0", {}, "24x24\n3x3\n");
}

TEST_CASE("a batch answers a line before the next is sent") {
  Program program("twixt", {"solve", "--batch", "-", "--size", "6", "--rules", "pp"});
  program.write("what is this\n");
  require_parts(program.read_line().value(), {"error\tline 1"});
  program.write("c1\n");
  require_parts(program.read_line().value(), {"6x6 pp c1\tblack\t"});
  REQUIRE(program.finish().exit_code == 2);
}

TEST_CASE("a batch file as people save it reads like a clean one") {
  const ScratchFolder folder;
  const auto show = [&](int exit_code, const std::string& text) {
    std::ofstream(folder.file("batch"), std::ios::binary) << text;
    return expect(exit_code, "show --batch", {folder.file("batch")});
  };
  const std::string clean = show(0, "6x6 pp c3\n5x5\n").out;
  REQUIRE(clean == "6x6 pp c3\topen\n5x5 standard\topen\n");
  REQUIRE(show(0,
               "\xef\xbb\xbf"
               "6X6\xc2\xa0PP C3\r\n\r\n5x5")
              .out == clean);
  REQUIRE(show(0, "\"position\"\t\"note\"\n\"6x6 pp c3\"\t\"a\"\n\"5x5\"\t\"b\"\n").out == clean);
  const Finished titled = show(0, "My study of small boards\n\n6x6 pp c3\n5x5\n");
  REQUIRE(titled.out == clean);
  require_parts(titled.err, {"line 1", "taken for a title"});
  require_parts(show(2, "6y6 pp c3\n5x5\n").out, {"error\tline 1"});
  require_parts(show(2, "5x5\nnot a title any more\n").out, {"error\tline 2"});
  require_parts(show(2, "only some words\n").out, {"no line that is a position"});
}

TEST_CASE("a record is read from standard input, and cut at a ply") {
  const Finished finished =
      expect(0, "show --file - --ply 2 --json", {}, "(;FF[4]SZ[8];b[ce];r[swap];b[dd])");
  require_parts(finished.out, {R"("position":"8x8 pp c5 swap")", R"("black":["e3"])"});
  require_parts(finished.err, {"under the pp rules"});
}

}  // namespace
}  // namespace twixt::testing
