// Colour, progress and Ctrl-C.
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "tests/cli/run.hpp"

namespace twixt::testing {
namespace {

// What a small diagram looks like on a terminal, with these settings of the environment.
std::string shown_on_a_terminal(const std::string& settings) {
  const int terminal = ::posix_openpt(O_RDWR | O_NOCTTY);
  REQUIRE((terminal >= 0 && ::grantpt(terminal) == 0 && ::unlockpt(terminal) == 0));
  const std::string script = settings + R"( "$0" show 5x5 c3 >"$1")";
  REQUIRE(run_program("/bin/sh", {"-c", script, TWIXT_PROGRAM, ::ptsname(terminal)}).exit_code == 0);
  std::string text;
  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; (count = ::read(terminal, buffer.data(), buffer.size())) > 0;)
    text.append(buffer.data(), static_cast<std::size_t>(count));
  ::close(terminal);
  require_parts(text, {"Black to move"});
  return text;
}

bool has_colour(const std::string& text) { return text.find('\x1b') != std::string::npos; }

TEST_CASE("colour is for terminals that want it") {
  REQUIRE(has_colour(shown_on_a_terminal("TERM=xterm NO_COLOR=")));
  REQUIRE_FALSE(has_colour(shown_on_a_terminal("TERM=xterm NO_COLOR=1")));
  REQUIRE_FALSE(has_colour(shown_on_a_terminal("TERM=dumb NO_COLOR=")));
  REQUIRE_FALSE(has_colour(expect(0, "show 5x5 c3").out));
}

TEST_CASE("long work shows progress, and Ctrl-C prints what is known") {
  Program solve("twixt", {"solve", "24x24", "l12", "--threads", "1", "--json"});
  Program analyze("twixt", {"analyze", "24x24", "l12", "--threads", "1"});
  solve.await_error_output("nodes");
  solve.signal(SIGINT);
  analyze.await_error_output("nodes");
  analyze.signal(SIGINT);
  for (const Finished& finished : {solve.finish(), analyze.finish()}) {
    REQUIRE(finished.exit_code == 3);
    require_parts(finished.out, {"24x24 standard l12", "unknown"});
  }
}

TEST_CASE("Ctrl-C ends a batch that waits for input") {
  Program program("twixt", {"show", "--batch", "-"});
  program.write("5x5\n");
  REQUIRE(program.read_line() == "5x5 standard\topen");
  program.signal(SIGINT);
  REQUIRE_FALSE(program.read_line().has_value());
  REQUIRE(program.finish().exit_code == 3);
}

}  // namespace
}  // namespace twixt::testing
