// Positions and records. Python's Position is a Game, since it remembers its moves.
#include "solver/game/link_choices.hpp"
#include "solver/notation/diagram.hpp"
#include "solver/notation/record.hpp"
#include "solver/notation/svg.hpp"
#include "tools/python/bindings.hpp"

namespace twixt::python {
namespace {

using namespace pybind11::literals;

Colour colour_named(const std::string& text) { return named(text, parse_colour, "white or black"); }

std::optional<Board> board_named(const std::optional<std::string>& size) {
  return size ? std::optional(named(*size, parse_size, "a size such as 8 or 8x6")) : std::nullopt;
}

std::optional<Rules> rules_named(const std::optional<std::string>& rules) {
  return rules ? std::optional(named(*rules, parse_rules, "standard, pp or no-removal")) : std::nullopt;
}

void play_text(Game& game, const std::string& move) {
  move == "swap" ? game.play_swap() : game.play(parse_move(game.position, move));
}

py::list move_stack(const Game& game) {
  const Game plain = game.with_transposing_swap();
  py::list moves;
  for (int ply = 1; ply <= plain.plies(); ++ply) {
    const std::optional<Move> move = plain.move_at(ply);
    moves.append(move ? move_text(*move) : "swap");
  }
  return moves;
}

std::string undo_ply(Game& game) {
  if (game.plies() == 0) throw py::index_error("there is no move to take back");
  const std::optional<Move> move = game.move_at(game.plies());
  game = game.first_plies(game.plies() - 1);
  return move ? move_text(*move) : "swap";
}

std::string game_svg(const Game& game, const std::map<std::string, std::string>& values,
                     const std::vector<std::string>& zone, const std::string& caption) {
  Marks marks{.last_peg = game.last_peg()};
  const auto hole_named = [&](const std::string& text) {
    const Hole hole = named(text, parse_hole, "a hole");
    if (!game.start.board().exists(hole)) throw InputError("the board has no such hole", {.token = text});
    return hole;
  };
  for (const auto& [hole, text] : values) marks.values[hole_named(hole)] = value_named(text);
  for (const std::string& hole : zone) marks.zone.push_back(hole_named(hole));
  return svg_diagram(game.position, marks, {.caption = caption});
}

// Equal for equal positions, however they were reached.
std::size_t position_hash(const Game& game) { return std::hash<std::string>()(position_line(game.position)); }

void bind_position_facts(py::class_<Game>& type) {
  type.def_property_readonly("width", [](const Game& game) { return game.start.board().width; })
      .def_property_readonly("height", [](const Game& game) { return game.start.board().height; })
      .def_property_readonly("open_edges", [](const Game& game) { return game.start.board().open_edges; })
      .def_property_readonly("rules", [](const Game& game) { return name(game.start.rules()); })
      .def_property_readonly("state", [](const Game& game) { return name(game.position.state()); })
      .def_property_readonly("to_move",
                             [](const Game& game) {
                               return text_or_none(game.position.state() == State::Open
                                                       ? std::optional(game.position.to_move())
                                                       : std::nullopt);
                             })
      .def_property_readonly("legal_moves",
                             [](const Game& game) { return texts_of(game.position.legal_holes()); })
      .def_property_readonly("move_stack", move_stack)
      .def(
          "pegs",
          [](const Game& game, const std::string& colour) {
            return texts_of(game.position.pegs(colour_named(colour)));
          },
          "colour"_a)
      .def(
          "links",
          [](const Game& game, const std::string& colour) {
            return texts_of(game.position.links(colour_named(colour)));
          },
          "colour"_a)
      .def(
          "peg_at",
          [](const Game& game, const std::string& hole) {
            return text_or_none(game.position.peg_at(named(hole, parse_hole, "a hole")));
          },
          "hole"_a)
      .def(
          "link_choices",
          [](const Game& game, const std::string& hole, std::size_t most) {
            py::list moves;
            any_link_choice(game.position, parse_move(game.position, hole).hole, [&](const Move& move) {
              if (moves.size() < most) moves.append(move_text(move));
              return moves.size() >= most;
            });
            return moves;
          },
          "hole"_a, "most"_a = 1000);
}

void bind_records(py::module_& module) {
  py::class_<Record>(module, "Record")
      .def(py::init([](const Game& game, const std::string& white, const std::string& black) {
             return Record{game, RecordFormat::List, white, black};
           }),
           "position"_a, "white"_a = "", "black"_a = "")
      .def_readwrite("position", &Record::game)
      .def_readwrite("white", &Record::white_player)
      .def_readwrite("black", &Record::black_player)
      .def_readonly("notes", &Record::notes)
      .def(
          "text",
          [](const Record& record, const std::string& wanted) {
            for (const RecordFormat format : {RecordFormat::Sgf, RecordFormat::T1, RecordFormat::List}) {
              if (name(format) == wanted) return write_record(record, format);
            }
            throw InputError("expected sgf, t1 or list", {.token = wanted});
          },
          "format"_a = "sgf");
  module.def("parse_record",
             [](const std::string& bytes, const std::optional<std::string>& size,
                const std::optional<std::string>& rules, bool open_edges, std::optional<int> game) {
               return read_record(bytes, {board_named(size), rules_named(rules), open_edges, game});
             });
}

}  // namespace

void bind_positions(py::module_& module) {
  const auto line_of = [](const Game& game) { return position_line(game); };
  const auto game_of = [](const std::string& line) { return parse_position_line(line); };
  const auto copy = [](const Game& game) { return game; };
  py::class_<Game> type(module, "Position");
  type.def(py::init(game_of), "line"_a)
      .def("play", play_text, "move"_a)
      .def("undo", undo_ply)
      .def(
          "after",
          [](Game game, const std::string& move) {
            play_text(game, move);
            return game;
          },
          "move"_a)
      .def("copy", copy)
      .def("__copy__", copy)
      .def("svg", game_svg, "values"_a = py::dict(), "zone"_a = py::list(), "caption"_a = "")
      .def("_repr_svg_", [](const Game& game) { return game_svg(game, {}, {}, ""); })
      .def("diagram", [](const Game& game) { return diagram(game.position, {.last_peg = game.last_peg()}); })
      .def("__str__", line_of)
      .def("__repr__", [](const Game& game) { return "Position('" + position_line(game) + "')"; })
      .def(
          "__eq__", [](const Game& a, const Game& b) { return a.position == b.position; }, py::is_operator())
      .def("__hash__", position_hash)
      .def("__reduce__", [line_of](const py::object& self) {
        return py::make_tuple(py::type::of(self), py::make_tuple(line_of(self.cast<const Game&>())));
      });
  bind_position_facts(type);
  bind_records(module);
}

}  // namespace twixt::python
