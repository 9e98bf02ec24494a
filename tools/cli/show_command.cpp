#include <fmt/core.h>

#include "solver/io/atomic_file.hpp"
#include "solver/notation/svg.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/describe.hpp"
#include "tools/cli/flags.hpp"
#include "tools/cli/input.hpp"
#include "tools/cli/output.hpp"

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

void write_board_svg(const Game& game, const std::string& path) {
  const Position& position = game.position;
  const std::string caption =
      fmt::format("{} {}{}. {}.", name(position.board()), name(position.rules()),
                  position.board().open_edges ? ", open edges" : "", state_text(position));
  const Marks marks{.last_peg = game.last_peg(), .numbers = move_numbers(game)};
  const std::string svg = svg_diagram(position, marks, {.caption = caption});
  if (path == "-") {
    print(svg);
  } else {
    write_file_atomically(path, svg);
  }
}

void show_game(const Game& game, const Arguments& arguments) {
  const Position& position = game.position;
  if (arguments.has("--json")) {
    print_json(position_json(game)
                   .set("state", name(position.state()))
                   .set("pegs", names_by_colour(position, &Position::pegs))
                   .set("links", names_by_colour(position, &Position::links)));
  } else if (arguments.has("--batch")) {
    print_line(fmt::format("{}\t{}", position_line(game), name(position.state())));
  } else {
    print_line(board_text(game) + state_text(position) + ".");
    if (game.ending != Ending::None) print_line(fmt::format("The record ends with '{}'.", name(game.ending)));
  }
}

ExitCode run_show(const Arguments& arguments) {
  const std::optional<std::string> svg = arguments.text("--svg");
  if (svg && arguments.has("--batch"))
    throw InputError("--svg draws one position, so it cannot go with --batch");
  return for_each_game(arguments, [&](const Game& game) {
    if (svg) write_board_svg(game, *svg);
    if (svg != "-") show_game(game, arguments);
    return ExitCode::Answered;
  });
}

}  // namespace

Command show_command() {
  return {.name = "show",
          .summary = "Draw a position and say its state",
          .operands = "POSITION",
          .flags = joined({position_flags(),
                           batch_flags(),
                           {{"--svg", "FILE", "Also write the board as an image; - is standard output"}},
                           output_flags()}),
          .examples = {{"twixt show 8x8 pp d4 e6 c6", "Pegs and links, with the last move marked."},
                       {"twixt show --file game.tsgf --ply 20 --svg board.svg",
                        "A game after 20 moves, as an image."}},
          .run = run_show};
}

}  // namespace twixt::cli
