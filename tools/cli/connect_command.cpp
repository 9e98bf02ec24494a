#include <fmt/core.h>

#include "solver/analysis/connection.hpp"
#include "solver/notation/diagram.hpp"
#include "solver/notation/svg.hpp"
#include "solver/notation/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/describe.hpp"
#include "tools/cli/flags.hpp"
#include "tools/cli/input.hpp"
#include "tools/cli/output_file.hpp"
#include "tools/cli/solver_flags.hpp"
#include "tools/cli/work.hpp"

namespace twixt::cli {
namespace {

struct LocalQuestion {
  Hole from;
  Anchor to;

  [[nodiscard]] std::string target() const {
    return std::visit([](const auto& anchor) { return std::string(name(anchor)); }, to);
  }
};

LocalQuestion local_question(const Arguments& arguments) {
  const std::string from(trimmed(plain_text(arguments.text("--from").value_or(""))));
  const std::string to(trimmed(plain_text(arguments.text("--to").value_or(""))));
  const std::optional<Hole> start = parse_hole(from);
  if (!start) throw InputError("--from takes the hole of a peg, such as c3", {.token = from});
  if (const std::optional<Border> border = parse_border(to)) return {*start, *border};
  if (const std::optional<Hole> hole = parse_hole(to)) return {*start, *hole};
  throw InputError("--to takes top, bottom, left, right or the hole of a peg", {.token = to});
}

std::string_view yes_or_no(const ConnectionCase& answer) {
  if (!answer.connects) return "unknown";
  return *answer.connects ? "yes" : "no";
}

Json case_json(const ConnectionCase& answer) {
  return Json::object()
      .set("connects", answer.connects)
      .set("move", answer.move ? Json(move_text(*answer.move)) : Json())
      .set("zone", hole_names(answer.zone));
}

std::string case_sentence(std::string_view order, const ConnectionCase& answer) {
  std::string text = fmt::format("Moving {}: {}", order, yes_or_no(answer));
  if (answer.move)
    text += fmt::format(", {} {}", answer.connects == true ? "with" : "cut by", move_text(*answer.move));
  if (answer.connects)
    text += fmt::format(" (zone of {} {})", answer.zone.size(), answer.zone.size() == 1 ? "hole" : "holes");
  return text;
}

// The cases whose zones tell something: success moving second implies the rest, and so does failure moving
// first.
std::vector<std::pair<std::string, ConnectionCase>> telling_cases(const Connection& connection) {
  std::vector<std::pair<std::string, ConnectionCase>> cases;
  const ConnectionCase& first = connection.moving_first;
  const ConnectionCase& second = connection.moving_second;
  if (second.connects != true) cases.emplace_back("zone, moving first", first);
  if (second.connects && first.connects != false) cases.emplace_back("zone, moving second", second);
  return cases;
}

std::string zone_diagrams(const Position& position, const Connection& connection) {
  std::string text;
  for (const auto& [zone_name, answer] : telling_cases(connection))
    text += diagram(position, {.zone = answer.zone}, {.colour = use_colour(), .zone_name = zone_name}) + "\n";
  return text;
}

std::string connection_summary(const Position& position, const LocalQuestion& question,
                               const Connection& connection) {
  return fmt::format(
      "Can the {} peg at {} reach {}{}?\n{}\n{}\n{}, {} rules{}\n", name(connection.owner),
      name(question.from), std::holds_alternative<Border>(question.to) ? "the " : "", question.target(),
      case_sentence("first", connection.moving_first), case_sentence("second", connection.moving_second),
      name(position.board()), name(position.rules()),
      position.board().open_edges ? ", open edges: a model of the diagram, not of a whole board" : "");
}

Json connection_json(const Game& game, const LocalQuestion& question, const Connection& connection) {
  return position_json(game)
      .set("from", name(question.from))
      .set("to", question.target())
      .set("owner", name(connection.owner))
      .set("moving_first", case_json(connection.moving_first))
      .set("moving_second", case_json(connection.moving_second))
      .set("nodes", connection.nodes);
}

ExitCode run_connect(const Arguments& arguments) {
  const LocalQuestion question = local_question(arguments);
  const Game game = read_game(arguments);
  require_solvable(game.position.board());
  const OutputFile svg(arguments, "--svg");
  check_checkpoint_flag(arguments, game.position);
  Solver solver = make_solver(arguments);
  Work work(arguments, "connecting");
  const Connection connection =
      solve_connection(solver, game.position, question.from, question.to, work.limits());
  const std::string summary = connection_summary(game.position, question, connection);
  if (!svg.is_standard_output()) {
    arguments.has("--json")
        ? print_json(connection_json(game, question, connection).set("seconds", work.seconds()))
        : print(zone_diagrams(game.position, connection) + summary);
  }
  if (svg.is_wanted()) {
    const auto [zone_name, answer] = telling_cases(connection).front();
    svg.write(
        svg_diagram(game.position, {.zone = answer.zone}, {.caption = summary, .zone_name = zone_name}));
  }
  return connection.moving_first.connects && connection.moving_second.connects ? ExitCode::Answered
                                                                               : ExitCode::LimitReached;
}

}  // namespace

Command connect_command() {
  return {
      .name = "connect",
      .summary = "Say whether a group can reach a border or another group",
      .operands = "POSITION",
      .flags = joined({{{.name = "--from", .value = "HOLE", .help = "A peg of the group", .required = true},
                        {.name = "--to",
                         .value = "TARGET",
                         .help = "top, bottom, left, right, or a peg of the other group",
                         .required = true},
                        {"--svg", "FILE", "Also draw the zone as an image; - is standard output"}},
                       position_flags(),
                       solver_flags(),
                       output_flags()}),
      .examples = {{"twixt connect 24x24 l4 --from l4 --to top", "A lone peg on the fourth row."},
                   {"twixt connect --file game.tsgf --ply 20 --from j10 --to m16", "Two groups in a game."}},
      .run = run_connect};
}

}  // namespace twixt::cli
