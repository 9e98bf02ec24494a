#include <fmt/core.h>

#include "solver/io/atomic_file.hpp"
#include "solver/notation/svg.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/describe.hpp"
#include "tools/cli/flags.hpp"
#include "tools/cli/input.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/work.hpp"

namespace twixt::cli {
namespace {

template <class Item>
Json names_by_colour(const Position& position, std::vector<Item> (Position::*items)(Colour) const) {
  Json both = Json::object();
  for (const Colour colour : {Colour::White, Colour::Black}) {
    Json names = Json::array();
    for (const Item& item : (position.*items)(colour)) names.add(name(item));
    both.set(name(colour), names);
  }
  return both;
}

// What --values and --zone find.
struct Findings {
  Marks marks{};
  std::string verdict{};  // a sentence, after a space
  bool is_complete = true;
};

Findings search_for_marks(const Position& position, const Arguments& arguments, const Limits& limits) {
  require_solvable(position.board());
  Solver solver({.prover = prover_options(arguments)});
  const Solution solution =
      solver.solve(position, {.line = false, .all_moves = arguments.has("--values")}, limits);
  Findings findings{value_marks(solution.moves), fmt::format(" Value: {}.", value_text(solution.possible)),
                    solution.is_complete};
  const std::optional<Colour> winner = winner_of(solution.value());
  if (winner && arguments.has("--zone")) {
    const Verdict verdict = solver.ask({position, Goal::chain(*winner)}, limits);
    findings.marks.zone = verdict.zone;
    findings.is_complete = findings.is_complete && verdict.winner;
  }
  return findings;
}

void write_board_svg(const Game& game, const Findings& findings, const Arguments& arguments,
                     const std::string& path) {
  const Position& position = game.position;
  const std::string caption =
      arguments.text("--caption")
          .value_or(fmt::format("{} {}{}. {}.{}", name(position.board()), name(position.rules()),
                                position.board().open_edges ? ", open edges" : "", state_text(position),
                                findings.verdict));
  Marks marks = findings.marks;
  marks.last_peg = game.last_peg();
  if (arguments.has("--numbers")) marks.numbers = move_numbers(game);
  const std::string svg = svg_diagram(position, marks, {.caption = caption});
  if (path == "-") {
    print(svg);
  } else {
    write_file_atomically(path, svg);
  }
}

void show_game(const Game& game, const Findings& findings, const Arguments& arguments) {
  const Position& position = game.position;
  if (arguments.has("--json")) {
    print_json(position_json(game)
                   .set("state", name(position.state()))
                   .set("pegs", names_by_colour(position, &Position::pegs))
                   .set("links", names_by_colour(position, &Position::links)));
  } else if (arguments.has("--batch")) {
    print_line(fmt::format("{}\t{}", position_line(game), name(position.state())));
  } else {
    print_line(board_text(game, findings.marks) + state_text(position) + "." + findings.verdict);
    if (game.ending != Ending::None) print_line(fmt::format("The record ends with '{}'.", name(game.ending)));
  }
}

ExitCode run_show(const Arguments& arguments) {
  const std::optional<std::string> svg = arguments.text("--svg");
  const bool searches = arguments.has("--values") || arguments.has("--zone");
  if ((svg || searches) && arguments.has("--batch")) {
    throw InputError("--svg, --values and --zone draw one position, so they cannot go with --batch");
  }
  return for_each_game(arguments, [&](const Game& game) {
    std::optional<Work> work;
    if (searches) work.emplace(arguments, "solving");
    const Findings findings = work ? search_for_marks(game.position, arguments, work->limits()) : Findings{};
    if (svg) write_board_svg(game, findings, arguments, *svg);
    if (svg != "-") show_game(game, findings, arguments);
    return findings.is_complete ? ExitCode::Answered : ExitCode::LimitReached;
  });
}

}  // namespace

Command show_command() {
  return {.name = "show",
          .summary = "Draw a position and say its state",
          .operands = "POSITION",
          .flags = joined({position_flags(),
                           batch_flags(),
                           {{"--svg", "FILE", "Also write the board as an image; - is standard output"},
                            {"--numbers", "", "Number the pegs in the image"},
                            {"--caption", "TEXT", "The text below the image, which may be empty"},
                            {"--values", "", "Prove and mark the value of every legal peg"},
                            {"--zone", "", "Prove the value, and mark the holes that the winner needs"}},
                           resource_flags(),
                           output_flags()}),
          .examples = {{"twixt show 8x8 pp d4 e6 c6", "Pegs and links, with the last move marked."},
                       {"twixt show --file game.tsgf --ply 20 --svg board.svg --numbers",
                        "A game after 20 moves, as an image."}},
          .run = run_show};
}

}  // namespace twixt::cli
