// twixt verify, as a user runs it.
#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace twixt {
namespace {

using testing::Finished;
using testing::run_twixt;

bool mentions(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

TEST_CASE("the known results are proved") {
  const Finished finished = run_twixt({"verify", "--threads", "1"});
  CHECK(finished.exit_code == 0);
  CHECK(mentions(finished.out, "proved   24x24 has 528 first moves"));
  CHECK(finished.out.ends_with(" proved, 0 refuted, 0 unknown\n"));
}

TEST_CASE("the example of each form is proved") {
  const Finished finished = run_twixt({"verify", "-"}, run_twixt({"verify", "--forms"}).out);
  INFO(finished.out);
  CHECK(finished.exit_code == 0);
}

TEST_CASE("a false claim gives exit 1 and a line that refutes it") {
  const Finished finished = run_twixt({"verify", "--claim", "5x5 is a first-player win", "--quiet"});
  CHECK(finished.exit_code == 1);
  const std::string start =
      "refuted  5x5 is a first-player win  [standard]\n         it is a draw\n         counter-example: ";
  REQUIRE(finished.out.starts_with(start + "5x5 standard "));
  CHECK(mentions(run_twixt({"show", "--json", "--batch", "-"}, finished.out.substr(start.size())).out,
                 R"("state":"draw")"));
}

TEST_CASE("a bad line is named and the rest go on, with the lowest exit code") {
  const Finished finished = run_twixt({"verify", "-", "--json", "--rules", "pp"},
                                      "\xef\xbb\xbf# title\r\nc3 is nice\r\n5x5 has 15 moves\r\n");
  CHECK(finished.exit_code == 2);
  CHECK(std::ranges::count(finished.out, '\n') == 2);
  CHECK(finished.out.starts_with(R"({"error":{"message":"line 2, 'c3 is nice')"));
  CHECK(mentions(
      finished.out,
      R"({"line":3,"claim":"5x5 has 15 moves","position":"5x5 pp","rules":["pp"],"result":"proved",)"));
  CHECK(run_twixt({"verify", "-"}, "c3 is nice\n5x5 is white\n").exit_code == 1);
  CHECK(run_twixt({"verify", "-", "--time-limit", "0.01"}, "20x20 is white\n").exit_code == 3);
  CHECK(run_twixt({"verify", "-"}, "# nothing\n").exit_code == 2);
  CHECK(run_twixt({"verify", "no such file"}).exit_code == 2);
}

}  // namespace
}  // namespace twixt
