#include "tools/results/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "solver/notation/position_line.hpp"
#include "solver/notation/svg.hpp"
#include "solver/notation/text.hpp"
#include "tools/cli/output.hpp"
#include "tools/results/board_view.hpp"

namespace twixt::results {
namespace {

using cli::grouped;
using Row = std::vector<std::string>;
using RuleViews = std::map<Rules, BoardView>;

constexpr std::string_view kIntroduction = R"(# Results

The value of TwixT with perfect play, on each board solved so far. White moves first and joins top and bottom, and a
board of `WxH` has W columns and H rows. The rule sets are `standard` (links may be removed), `pp` (own links may cross) and
`no-removal`; see [the rules](../docs/rules.md).

To check a value without trusting the search, run `twixt-check` on its certificate. This page and its data are generated;
[docs/results.md](../docs/results.md) has the commands and the JSON keys.

## Who wins

Without swap. A board that is narrower in one direction is the game's handicap: White has the shorter way when there
are more columns than rows. A star means that the rule sets [disagree](#where-the-rule-sets-disagree) on a first move.

)";

constexpr std::string_view kRemovalMethod = R"(
## Does link removal matter?

Players commonly hold that it rarely does. To measure that, the same bare moves are played under each rule set, and the
position's value is compared with that under `standard`. A difference under `no-removal` is what the freedom to remove and
rearrange links is worth. One under `pp` shows where letting own links cross is not the same thing.

)";

constexpr std::string_view kRemovalNotes = R"(
*Every position* counts all that play can reach, finished games and mirror images included; most are crowded and far from good
play. *Random games* are seeded, have from 4 pegs to a third of the board, are not yet over, and link with half of their pegs
where they can. Small boards are cramped, so none of this settles the question for 24x24.
)";

std::string code(std::string_view text) {
  std::string plain = printable(text);
  std::erase_if(plain, [](char c) { return c == '`' || c == '|'; });  // either would end a cell's code
  return plain.empty() ? "" : "`" + plain + "`";
}

std::string table_text(const Row& head, const std::vector<Row>& rows) {
  std::string text =
      fmt::format("| {} |\n|{}|\n", fmt::join(head, " | "), fmt::join(Row(head.size(), "---"), "|"));
  for (const Row& row : rows) text += fmt::format("| {} |\n", fmt::join(row, " | "));
  return text;
}

std::string value_word(Value value) {
  return std::array{"White", "Black", "draw", "unknown"}.at(static_cast<std::size_t>(value));
}
std::string swap_word(SwapValue value) {
  return value == SwapValue::Second ? "second player" : std::string(name(value));
}
std::string board_title(const Board& board) { return name(board) + (board.open_edges ? "-open" : ""); }
std::string board_link(const std::string& text, const Board& board) {
  return fmt::format("[{}](#{})", text, board_title(board));
}

std::string size_text(std::uint64_t bytes) {
  const auto amount = static_cast<double>(bytes);
  return bytes < 1'000'000 ? fmt::format("{:.1f}&nbsp;kB", amount / 1e3)
                           : fmt::format("{:.1f}&nbsp;MB", amount / 1e6);
}

std::string file_cell(const std::string& folder, const FileNote& file) {
  if (!file.is_stored) return fmt::format("{} ([not stored](#larger-files))", size_text(file.bytes));
  return fmt::format("[{}]({}/{})", size_text(file.bytes), folder, file.name);
}

// The line, nodes, seconds and certificate.
Row with_run_cells(Row row, const Answer* answer) {
  if (answer == nullptr) {
    row.insert(row.end(), {"see [single positions](#single-positions)", "", "", ""});
    return row;
  }
  const bool is_cut = !answer->line.empty() && !answer->line_is_complete;
  row.insert(row.end(), {code(fmt::format("{}{}", fmt::join(answer->line, " "), is_cut ? " ..." : "")),
                         grouped(answer->nodes), fmt::format("{:.3f}", answer->seconds),
                         answer->certificate ? file_cell("certificates", *answer->certificate) : "none"});
  return row;
}

// A cell for each rule set, if two that are known differ.
template <class Describe>
std::optional<Row> differing(const RuleViews& views, Describe describe) {
  Row cells;
  for (const Rules rules : kRuleSets)
    cells.push_back(views.contains(rules) ? describe(views.at(rules)) : "unknown");
  std::set<std::string> known(cells.begin(), cells.end());
  known.erase("unknown");
  return known.size() > 1 ? std::optional(cells) : std::nullopt;
}

std::vector<Row> disagreements_on(const Board& board, const RuleViews& views) {
  std::vector<Row> rows;
  const auto compare = [&](const std::string& subject, const auto& describe) {
    const std::optional<Row> cells = differing(views, describe);
    if (cells)
      rows.push_back(
          {board_link(board_title(board), board), subject, cells->at(0), cells->at(1), cells->at(2)});
  };
  compare("the game", [](const BoardView& view) { return value_word(view.value); });
  compare("the game with swap", [](const BoardView& view) { return swap_word(view.swap_value); });
  for (const auto& entry : views.begin()->second.moves) {
    const Hole hole = entry.first;
    const auto comes_earlier = [&](Mirror mirror) { return mirrored(board, mirror, hole) < hole; };
    if (std::ranges::any_of(mirrors_of(board), comes_earlier)) continue;
    compare("first move " + name(hole),
            [&](const BoardView& view) { return value_word(view.moves.at(hole)); });
  }
  return rows;
}

class Page {
 public:
  explicit Page(const Store& store) : store_(store) {}

  std::map<std::string, std::string> files() {
    std::string text = std::string(kIntroduction) + overview() + disagreements() + link_removal() + boards();
    files_["README.md"] = text + positions() + tables() + larger_files();
    std::string& sums = files_["SHA256SUMS"];
    for_each_file([&](const std::string& folder, const FileNote& file, const std::string& /*command*/) {
      if (file.is_stored) sums += fmt::format("{}  {}/{}\n", file.sha256, folder, file.name);
    });
    return files_;
  }

 private:
  template <class Visit>
  void for_each_file(Visit visit) const {
    for (const Answer& answer : store_.answers) {
      if (answer.certificate) visit("certificates", *answer.certificate, answer.command());
    }
    for (const TableNote& table : store_.tables) visit("tables", table.file, table.command());
  }

  [[nodiscard]] std::string overview_cell(const Board& board) const {
    if (!views_.contains(board)) return "";
    std::set<std::string> values;
    for (const auto& [rules, view] : views_.at(board)) values.insert(value_word(view.value));
    if (values.size() > 1) values.erase("unknown");
    const std::string link = board_link(fmt::format("{}", fmt::join(values, " or ")), board);
    return link + (disagreements_on(board, views_.at(board)).empty() ? "" : "&nbsp;\\*");
  }

  [[nodiscard]] std::string overview() const {
    std::set<int> widths;
    std::set<int> heights;
    for (const auto& [board, views] : views_) {
      widths.insert(board.width);
      heights.insert(board.height);
    }
    Row head{"Rows \\ columns"};
    for (const int width : widths) head.push_back(std::to_string(width));
    std::vector<Row> rows;
    for (const int height : heights) {
      rows.push_back({fmt::format("**{}**", height)});
      for (const int width : widths) rows.back().push_back(overview_cell({width, height}));
    }
    return table_text(head, rows) +
           "\nWith swap, the game is a draw if some first move draws, and otherwise the second player "
           "wins.\n";
  }

  [[nodiscard]] std::string disagreements() const {
    std::vector<Row> rows;
    for (const auto& [board, views] : views_)
      std::ranges::copy(disagreements_on(board, views), std::back_inserter(rows));
    const std::string title = "\n## Where the rule sets disagree\n\n";
    if (rows.empty()) return title + "They agree on every first move that is known.\n";
    return title +
           "These are all the differences among the values known. A move stands for its mirror images "
           "too.\n\n" +
           table_text({"Board", "Value of", "`standard`", "`pp`", "`no-removal`"}, rows);
  }

  // The first moves that are known under both rule sets.
  [[nodiscard]] Agreement first_move_agreement(Rules other) const {
    Agreement sum{{}, "every first move", other};
    for (const auto& [board, views] : views_) {
      if (!views.contains(Rules::Standard) || !views.contains(other)) continue;
      for (const auto& [hole, value] : views.at(Rules::Standard).moves) {
        const Value other_value = views.at(other).moves.at(hole);
        if (value == Value::Unknown || other_value == Value::Unknown) continue;
        ++sum.positions;
        if (value != other_value && sum.disagreements++ == 0) sum.example = name(board) + " " + name(hole);
      }
    }
    return sum;
  }

  [[nodiscard]] std::string link_removal() const {
    std::vector<Agreement> all{first_move_agreement(Rules::Pp), first_move_agreement(Rules::NoRemoval)};
    all.insert(all.end(), store_.agreements.begin(), store_.agreements.end());
    const auto share = [](const Agreement& row) {
      const double percent = 100.0 * static_cast<double>(row.disagreements) /
                             static_cast<double>(std::max<std::uint64_t>(row.positions, 1));
      return fmt::format("**{:.1f}%** ({} of {})", percent, grouped(row.disagreements),
                         grouped(row.positions));
    };
    std::vector<Row> rows;
    for (std::size_t i = 0; i + 1 < all.size(); i += 2) {  // `pp` and then `no-removal`
      rows.push_back({all[i].set, i == 0 ? "all" : name(all[i].board), share(all[i + 1]),
                      code(all[i + 1].example), share(all[i]), code(all[i].example)});
    }
    return std::string(kRemovalMethod) +
           table_text({"Positions", "Board", "`no-removal` differs", "Shortest case", "`pp` differs",
                       "Shortest case"},
                      rows) +
           std::string(kRemovalNotes);
  }

  std::string diagram(const std::string& stem, const Position& position, const Marks& marks,
                      const std::string& caption) {
    const std::string path = "diagrams/" + stem + ".svg";
    files_[path] = svg_diagram(position, marks, {.caption = caption});
    return fmt::format("![{}]({})\n", stem, path);
  }

  // One for each group of rule sets that agree.
  std::string diagrams(const Board& board, const RuleViews& views) {
    std::string text;
    for (const auto& [rules, view] : views) {
      std::vector<std::string_view> alike;
      for (const auto& [other, other_view] : views) {
        if (other_view.moves == view.moves) alike.push_back(name(other));
      }
      if (alike.front() != name(rules)) continue;
      text += diagram(fmt::format("{}-{}", board_title(board), name(rules)), Position(board, rules),
                      {.values = view.moves}, fmt::format("{}", fmt::join(alike, ", ")));
    }
    return text;
  }

  std::string boards() {
    std::set<std::string> machines;
    for (const Answer& answer : store_.answers) machines.insert(code(answer.machine));
    machines.erase("");
    std::string text = fmt::format(
        "\n## First moves\n\nEach hole shows who wins after White's first peg there. Nodes and seconds are "
        "for all first moves, with\n"
        "their proofs kept. A rule set links to its JSON file, which has the command. Processor: {}.\n",
        fmt::join(machines, ", "));
    for (const auto& [board, views] : views_) {
      std::vector<Row> rows;
      for (const auto& [rules, view] : views) {
        const std::string title =
            view.answer == nullptr ? code(name(rules))
                                   : fmt::format("[`{}`](boards/{}.json)", name(rules), view.answer->stem());
        rows.push_back(
            with_run_cells({title, value_word(view.value), swap_word(view.swap_value)}, view.answer));
      }
      text += fmt::format(
          "\n### {}\n\n{}\n{}", board_title(board), diagrams(board, views),
          table_text({"Rules", "Value", "With swap", "Main line", "Nodes", "Seconds", "Certificate"}, rows));
    }
    return text;
  }

  std::string positions() {
    std::vector<Row> rows;
    for (const Answer& answer : store_.answers) {
      if (answer.is_board()) continue;
      Marks marks{.last_peg = answer.game.last_peg(), .numbers = move_numbers(answer.game)};
      for (const auto& [hole, move] : answer.moves) marks.values[hole] = move.possible.value();
      diagram(answer.stem(), answer.game.position, marks, position_line(answer.game));
      const std::string title =
          fmt::format("[{}](diagrams/{}.svg)", code(position_line(answer.game)), answer.stem());
      rows.push_back(with_run_cells({title, value_word(answer.possible.value())}, &answer));
    }
    if (rows.empty()) return "";
    return "\n## Single positions\n\nEach links to its diagram. The data is in "
           "[positions.json](positions.json).\n\n" +
           table_text({"Position", "Value", "Main line", "Nodes", "Seconds", "Certificate"}, rows);
  }

  [[nodiscard]] std::string tables() const {
    std::vector<Row> rows;
    rows.reserve(store_.tables.size());
    for (const TableNote& table : store_.tables) {
      rows.push_back({name(table.board), code(name(table.rules)), grouped(table.positions),
                      file_cell("tables", table.file)});
    }
    if (rows.empty()) return "";
    return "\n## Tables\n\nThe value of every position, for [`twixt table probe`](../docs/tables.md). Mirror "
           "images count once.\n\n" +
           table_text({"Board", "Rules", "Positions", "File"}, rows);
  }

  [[nodiscard]] std::string larger_files() const {
    std::vector<Row> rows;
    for_each_file([&](const std::string& /*folder*/, const FileNote& file, const std::string& command) {
      if (!file.is_stored) rows.push_back({code(command), grouped(file.bytes), code(file.sha256)});
    });
    if (rows.empty()) return "";
    return "\n## Larger files\n\nThese are too large to keep here. The checksum is of the file that was "
           "checked. Another version of the\n"
           "program, several threads or a time limit may give another file that shows the same values.\n\n" +
           table_text({"Command", "Bytes", "SHA-256"}, rows);
  }

  const Store& store_;
  BoardViews views_ = board_views(store_.answers);
  std::map<std::string, std::string> files_;
};

}  // namespace

std::map<std::string, std::string> page_files(const Store& store) { return Page(store).files(); }

}  // namespace twixt::results
