#include "tools/dev/results/page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "solver/notation/position_line.hpp"
#include "solver/notation/svg.hpp"
#include "solver/notation/text.hpp"
#include "tools/cli/output.hpp"
#include "tools/dev/results/page_parts.hpp"

namespace twixt::results {
namespace {

using cli::grouped;

constexpr std::string_view kDetailsHead = R"(# Results in detail

[README.md](README.md) has the summary. To check a value without trusting the search, run `twixt-check` on its certificate.
)";

constexpr std::string_view kOdditiesHead = R"(
## Zugzwang, and pegs that hurt

Over every position that play can reach, by [`twixt verify`](../docs/claims.md#claims-about-every-position). Each example is a shortest one.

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

std::string size_text(std::uint64_t bytes) {
  const auto amount = static_cast<double>(bytes);
  return bytes < 1'000'000 ? fmt::format("{:.1f}&nbsp;kB", amount / 1e3)
                           : fmt::format("{:.1f}&nbsp;MB", amount / 1e6);
}

std::string file_cell(const std::string& folder, const FileNote& file) {
  if (!file.is_stored) return fmt::format("{} ([not stored](#larger-files))", size_text(file.bytes));
  return fmt::format("[{}]({}/{})", size_text(file.bytes), folder, file.name);
}

// A resumed or guided run's nodes and seconds are not the whole cost of its result.
std::string head_start(const Answer& answer) {
  if (answer.flags.find("--checkpoint") != std::string::npos) return ", from a checkpoint";
  return answer.flags.find("--guide") != std::string::npos ? ", with a guide" : "";
}

// The line, nodes, seconds and certificate.
Row with_run_cells(Row row, const Answer* answer) {
  if (answer == nullptr) {
    row.insert(row.end(), {"see [single positions](#single-positions)", "", "", ""});
    return row;
  }
  const bool is_cut = !answer->line.empty() && !answer->line_is_complete;
  row.insert(row.end(), {code(fmt::format("{}{}", fmt::join(answer->line, " "), is_cut ? " ..." : "")),
                         grouped(answer->nodes) + head_start(*answer), fmt::format("{:.3f}", answer->seconds),
                         answer->certificate ? file_cell("certificates", *answer->certificate) : "none"});
  return row;
}

class Page {
 public:
  explicit Page(const Store& store) : store_(store) {}

  std::map<std::string, std::string> files() {
    files_["README.md"] = front_page(views_, files_);
    files_["details.md"] = std::string(kDetailsHead) + link_removal() + oddities() + boards() + positions() +
                           tables() + larger_files();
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

  [[nodiscard]] std::string oddities() const {
    std::vector<Row> rows;
    rows.reserve(store_.oddities.size());
    for (const ClaimNote& note : store_.oddities) {
      const std::size_t shortest = note.reason.find("; ");
      rows.push_back({note.claim.substr(0, note.claim.find(" under ")), code(note.rules),
                      grouped(note.count) + " of " + grouped(note.positions),
                      shortest == std::string::npos
                          ? ""
                          : code(note.example) + ": " + note.reason.substr(shortest + 2)});
    }
    return rows.empty()
               ? ""
               : std::string(kOdditiesHead) + table_text({"Claim", "Rules", "Exceptions", "Example"}, rows);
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

  std::string boards() {
    std::set<std::string> machines;
    for (const Answer& answer : store_.answers) machines.insert(code(answer.machine));
    machines.erase("");
    std::string text = fmt::format(
        "\n## Boards\n\nWhere a rule set links to a JSON file, the nodes and seconds are for all first "
        "moves. Elsewhere they are for the\n"
        "value and its main line, and the data is in [positions.json](positions.json). Proofs were kept. "
        "Processor: {}.\n",
        fmt::join(machines, ", "));
    for (const auto& [board, views] : views_) {
      std::vector<Row> rows;
      for (const auto& [rules, view] : views) {
        const std::string title =
            view.answer == nullptr || !view.answer->is_board()
                ? code(name(rules))
                : fmt::format("[`{}`](boards/{}.json)", name(rules), view.answer->stem());
        rows.push_back(
            with_run_cells({title, value_word(view.value), swap_word(view.swap_value)}, view.answer));
      }
      text += fmt::format(
          "\n### {}\n\n{}\n{}", board_title(board), opening_maps(board, views, files_),
          table_text({"Rules", "Value", "With swap", "Main line", "Nodes", "Seconds", "Certificate"}, rows));
    }
    return text;
  }

  std::string positions() {
    std::vector<Row> rows;
    for (const Answer& answer : store_.answers) {
      if (answer.game.position == Position(answer.game.position.board(), answer.game.position.rules()))
        continue;
      Marks marks{.last_peg = answer.game.last_peg(), .numbers = move_numbers(answer.game)};
      for (const auto& [hole, move] : answer.moves) marks.values[hole] = move.possible.value();
      files_["diagrams/" + answer.stem() + ".svg"] =
          svg_diagram(answer.game.position, marks, {.caption = position_line(answer.game)});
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
                      fmt::format("{:.1f}", table.seconds), file_cell("tables", table.file)});
    }
    if (rows.empty()) return "";
    return "\n## Tables\n\nThe value of every position, for [`twixt table probe`](../docs/tables.md). Mirror "
           "images count once.\n\n" +
           table_text({"Board", "Rules", "Positions", "Processor seconds", "File"}, rows) +
           plies_of(*std::ranges::max_element(store_.tables, {}, &TableNote::positions));
  }

  static std::string plies_of(const TableNote& table) {
    std::vector<Row> rows;
    rows.reserve(table.plies.size());
    for (const auto& [white, black, draw] : table.plies)
      rows.push_back({std::to_string(rows.size()), grouped(white), grouped(black), grouped(draw)});
    return fmt::format(
               "\nThe largest, {} `{}`, by ply and value; [tables.json](tables.json) has the same for "
               "all.\n\n",
               name(table.board), name(table.rules)) +
           table_text({"Ply", "White wins", "Black wins", "Draws"}, rows);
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
