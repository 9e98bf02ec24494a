#include "tools/data/labelled_set.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/tokenizer.hpp>
#include <fstream>
#include <iostream>
#include <sstream>

#include "solver/notation/line_reader.hpp"
#include "solver/notation/position_line.hpp"
#include "tools/cli/describe.hpp"

namespace twixt::data {
namespace {

constexpr std::array kProvedValues{Value::White, Value::Draw, Value::Black};

Value proved_value(std::string_view text) {
  if (const Value value = value_named(to_lower(trimmed(text))); value != Value::Unknown) return value;
  throw InputError("expected a proved value: white, black or draw", {.token = std::string(text)});
}

void add_move(Labelled& labelled, std::string_view move, Value value) {
  labelled.moves.push_back({{PossibleValues(value)}, parse_move(labelled.game.position, move)});
}

Labelled from_json_line(const std::string& line) {
  try {
    const cli::Json object = cli::Json::parse(line);
    Labelled labelled{parse_position_line(object.at("position").get<std::string>()),
                      proved_value(object.at("value").get<std::string>())};
    for (const cli::Json& move : object.at("moves"))
      add_move(labelled, move.at("move").get<std::string>(),
               proved_value(move.at("value").get<std::string>()));
    return labelled;
  } catch (const cli::Json::exception& error) {
    throw InputError(fmt::format("expected an object with position, value and moves: {}", error.what()));
  }
}

// A spreadsheet may have saved the file with semicolons or tabs, none of which is in any cell.
std::vector<std::string> set_cells(const std::string& line) {
  const boost::tokenizer cells(line, boost::escaped_list_separator<char>("", ",;\t", "\""));
  return {cells.begin(), cells.end()};
}

Labelled from_csv_line(const std::vector<std::string>& columns, const std::string& line) {
  const std::vector<std::string> cells = set_cells(line);
  const auto cell = [&](std::string_view column) {
    const auto found =
        std::ranges::find(columns, column, [](const std::string& text) { return trimmed(text); });
    if (found == columns.end())
      throw InputError(
          fmt::format("the heading has no column '{}'; `twixt sample` writes such a file", column));
    return found - columns.begin() < std::ssize(cells) ? cells[found - columns.begin()] : "";
  };
  Labelled labelled{parse_position_line(cell("position")), proved_value(cell("value"))};
  for (const Value value : kProvedValues) {
    std::istringstream moves(cell(name(value)));
    for (std::string move; moves >> move;) add_move(labelled, move, value);
  }
  return labelled;
}

void require_every_hole(Labelled& labelled) {
  const auto hole_of = [](const MoveOutcome& move) { return move.move.hole; };
  std::ranges::sort(labelled.moves, {}, hole_of);
  if (labelled.moves.empty() ||
      !std::ranges::equal(labelled.moves, labelled.game.position.legal_holes(), {}, hole_of))
    throw InputError("a position needs one value for each legal hole, and its game must not be over");
}

}  // namespace

std::string heading_of(SetFormat format) {
  return format == SetFormat::Csv ? "position,ply,to_move,value,white,draw,black\n" : "";
}

std::string labelled_line(const Labelled& labelled, SetFormat format) {
  const Game& game = labelled.game;
  if (format == SetFormat::JsonLines) {
    return cli::json_text(
               cli::merged(cli::position_json(game), {{"ply", game.plies()},
                                                      {"value", name(labelled.value)},
                                                      {"moves", cli::moves_json(labelled.moves, false)}})) +
           "\n";
  }
  std::string line = fmt::format("{},{},{},{}", position_line(game), game.plies(),
                                 name(game.position.to_move()), name(labelled.value));
  for (const Value value : kProvedValues) {
    std::vector<std::string> moves;
    for (const MoveOutcome& move : labelled.moves) {
      if (move.value() == value) moves.push_back(move_text(move.move));
    }
    line += fmt::format(",{}", fmt::join(moves, " "));
  }
  return line + "\n";
}

void for_each_labelled(const std::string& path, const std::function<bool(const Labelled&)>& goes_on) {
  std::ifstream file(path, std::ios::binary);
  if (path != "-" && !file)
    throw InputError(fmt::format("cannot read {}: {}", path, std::generic_category().message(errno)));
  LineReader reader(path == "-" ? std::cin : file);
  std::vector<std::string> columns;
  while (const std::optional<std::string> line = reader.next()) {
    const std::string_view text = trimmed(*line);
    if (text.find_first_not_of(",;") == std::string_view::npos || text.starts_with('#')) continue;
    if (!text.starts_with('{') && columns.empty()) {
      if (to_lower(text).find("position") != std::string::npos) columns = set_cells(to_lower(text));
      continue;
    }
    std::optional<Labelled> labelled;
    try {
      labelled = text.starts_with('{') ? from_json_line(*line) : from_csv_line(columns, *line);
      require_every_hole(*labelled);
    } catch (const InputError& error) {
      throw error.at_line(reader.line_number());
    }
    if (!goes_on(*labelled)) return;
  }
}

}  // namespace twixt::data
