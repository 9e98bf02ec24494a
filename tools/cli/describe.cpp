#include "tools/cli/describe.hpp"

#include <fmt/core.h>

#include "solver/notation/diagram.hpp"
#include "solver/notation/position_line.hpp"
#include "tools/cli/output.hpp"

namespace twixt::cli {
namespace {

std::string_view player_name(Colour colour) { return colour == Colour::White ? "White" : "Black"; }

}  // namespace

std::string board_text(const Game& game, Marks marks, const std::string& zone_name) {
  marks.last_peg = game.last_peg();
  const std::string_view caveat = game.position.board().open_edges
                                      ? "Open edges: this is a model of the diagram, not of the whole game.\n"
                                      : "";
  return fmt::format("{}\n{}\n{}\n", position_line(game), caveat,
                     diagram(game.position, marks, {.colour = use_colour(), .zone_name = zone_name}));
}

std::string state_text(const Position& position) {
  if (position.winner()) return fmt::format("{} has won", player_name(*position.winner()));
  if (position.state() == State::Open) return fmt::format("{} to move", player_name(position.to_move()));
  return position.legal_holes().empty() ? "Draw: no hole is left"
                                        : "Dead draw: neither side has a possible chain";
}

std::string value_text(PossibleValues possible) {
  if (const auto winner = winner_of(possible.value())) return fmt::format("{} wins", player_name(*winner));
  if (possible.value() == Value::Draw) return "draw";
  for (const Colour colour : {Colour::White, Colour::Black}) {
    if (!possible.has(win_for(colour))) return fmt::format("unknown, but {} cannot win", player_name(colour));
  }
  return "unknown";
}

std::string effort_text(const Effort& effort) {
  return fmt::format("{} node{}, {:.3f} s", grouped(effort.nodes), effort.nodes == 1 ? "" : "s",
                     effort.seconds);
}

std::vector<std::string> move_texts(const std::vector<Move>& moves) {
  std::vector<std::string> texts;
  texts.reserve(moves.size());
  for (const Move& move : moves) texts.push_back(move_text(move));
  return texts;
}

std::vector<std::string> hole_names(const std::vector<Hole>& holes) {
  std::vector<std::string> names;
  names.reserve(holes.size());
  for (const Hole hole : holes) names.push_back(name(hole));
  return names;
}

Marks value_marks(const std::vector<MoveOutcome>& moves) {
  Marks marks;
  for (const MoveOutcome& move : moves) marks.values[move.move.hole] = move.value();
  return marks;
}

Json position_json(const Game& game) {
  const Position& position = game.position;
  return Json::object()
      .set("position", position_line(game))
      .set("size", name(position.board()))
      .set("rules", name(position.rules()))
      .set("open_edges", position.board().open_edges)
      .set("to_move", position.state() == State::Open ? Json(name(position.to_move())) : Json());
}

Json possible_json(PossibleValues possible) {
  Json values = Json::array();
  for (const Value value : possible.list()) values.add(name(value));
  return values;
}

Json moves_json(const std::vector<MoveOutcome>& moves, bool with_distance) {
  Json all = Json::object();
  for (const MoveOutcome& move : moves) {
    Json one = Json::object().set("value", name(move.value())).set("move", move_text(move.move));
    if (with_distance) one.set("distance", move.distance);
    if (move.value() == Value::Unknown) one.set("possible", possible_json(move.possible));
    all.set(name(move.move.hole), one);
  }
  return all;
}

Json solution_json(const Game& game, const Request& request, const Solution& solution) {
  Json json = position_json(game)
                  .set("value", name(solution.value()))
                  .set("possible", possible_json(solution.possible))
                  .set("best", solution.best() ? Json(move_text(*solution.best())) : Json())
                  .set("line", move_texts(solution.line))
                  .set("line_complete", solution.line_is_complete);
  if (request.distance) json.set("distance", solution.distance);
  if (request.all_moves) json.set("moves", moves_json(solution.moves, request.distance));
  return json.set("from_table", solution.from_table)
      .set("nodes", solution.nodes)
      .set("seconds", solution.seconds);
}

}  // namespace twixt::cli
