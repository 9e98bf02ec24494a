#include <future>

#include "solver/game/perft.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/flags.hpp"
#include "tools/cli/input.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/work.hpp"

namespace twixt::cli {
namespace {

// The count runs on a thread of its own, while this one watches the limits.
std::optional<std::uint64_t> watched_perft(const Position& position, int depth, Work& work) {
  const Limits limits = work.limits();
  std::atomic<bool> stop = false;
  auto count = std::async(std::launch::async, [&] { return perft(position, depth, &stop); });
  while (count.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
    if (limits.expired()) stop = true;
    work.show_progress("");
  }
  return count.get();
}

ExitCode run_perft(const Arguments& arguments) {
  const auto depth = static_cast<int>(*arguments.integer("--depth", 0, kMaxSide * kMaxSide));
  static_cast<void>(prover_options(arguments));  // checked, though counting needs one thread and no memory
  return for_each_game(arguments, [&](const Game& game) {
    Work work(arguments, "counting");
    const std::optional<std::uint64_t> count = watched_perft(game.position, depth, work);
    if (arguments.has("--json")) {
      print_json(Json::object()
                     .set("position", position_line(game))
                     .set("rules", name(game.position.rules()))
                     .set("depth", depth)
                     .set("count", count));
    } else {
      print_line(count ? std::to_string(*count) : "unknown");
    }
    return count ? ExitCode::Answered : ExitCode::LimitReached;
  });
}

}  // namespace

Command perft_command() {
  return {
      .name = "perft",
      .summary = "Count the sequences of exactly N bare pegs",
      .operands = "POSITION",
      .flags = joined({{{.name = "--depth", .value = "N", .help = "Pegs in a sequence", .required = true}},
                       position_flags(),
                       batch_flags(),
                       resource_flags(),
                       output_flags()}),
      .examples = {{"twixt perft 5x5 no-removal --depth 4", "A count to compare with another program's."}},
      .run = run_perft};
}

}  // namespace twixt::cli
