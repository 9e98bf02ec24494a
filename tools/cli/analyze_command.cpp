#include <fmt/format.h>

#include <algorithm>

#include "solver/analysis/review.hpp"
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

constexpr double kDefaultReviewSeconds = 60;

// One line of the report.
struct ReviewRow {
  int ply;
  Colour player;
  std::string move;
  PlyReview review;
};

std::vector<ReviewRow> review_rows(const Game& game, const Review& review) {
  const std::vector<Position> positions = game.positions();
  std::vector<ReviewRow> rows;
  for (int ply = 1; ply <= game.plies(); ++ply) {
    const std::optional<Move> move = game.move_at(ply);
    rows.push_back({ply, positions[ply - 1].to_move(), move ? move_text(*move) : "swap", review.plies[ply]});
  }
  return rows;
}

std::string mistake_words(const PlyReview& review) {
  if (!review.threw_away) return "";
  return fmt::format("throws away {}{}", review.threw_away == Value::Draw ? "a draw" : "a win",
                     review.better ? "; better is " + move_text(*review.better) : "");
}

Json row_json(const ReviewRow& row) {
  const PlyReview& review = row.review;
  return Json::object()
      .set("ply", row.ply)
      .set("player", name(row.player))
      .set("move", row.move)
      .set("value", name(review.value()))
      .set("possible", possible_json(review.possible))
      .set("threw_away", review.threw_away ? Json(review.threw_away == Value::Draw ? "draw" : "win") : Json())
      .set("better", review.better ? Json(move_text(*review.better)) : Json());
}

Json review_json(const Game& game, const Review& review) {
  Json plies = Json::array();
  for (const ReviewRow& row : review_rows(game, review)) plies.add(row_json(row));
  return position_json(game)
      .set("start_value", name(review.plies.front().value()))
      .set("value", name(review.plies.back().value()))
      .set("closing_plies_proved", review.closing_plies_proved())
      .set("plies", plies)
      .set("nodes", review.nodes);
}

std::string review_table(const Game& game, const Review& review) {
  std::string text;
  const auto add = [&](const auto& ply, std::string_view player, std::string_view move,
                       const std::string& rest) {
    text += fmt::format("{:>4}  {:<6} {:<6} {}\n", ply, player, move, rest);
  };
  add("ply", "player", "move", "value after it");
  // Nothing is known about most of a large game, and its moves are listed above the board.
  const auto open = std::ranges::find_if(
      review.plies, [](const PlyReview& ply) { return ply.possible != PossibleValues(); });
  const int last_unknown = static_cast<int>(open - review.plies.begin()) - 1;
  if (last_unknown > 0) {
    add(fmt::format("0-{}", last_unknown), "", "", "unknown");
  } else {
    add(0, "", "start", value_text(review.plies.front().possible));
  }
  for (const ReviewRow& row : review_rows(game, review)) {
    if (row.ply <= last_unknown) continue;
    const std::string mistake = mistake_words(row.review);
    add(row.ply, name(row.player), row.move,
        value_text(row.review.possible) + (mistake.empty() ? "" : "   ?? " + mistake));
  }
  return text;
}

void print_review(const Record& record, const Review& review, double seconds) {
  const Game& game = record.game;
  print(board_text(game));
  if (!record.white_player.empty() || !record.black_player.empty()) {
    print_line(
        fmt::format("White: {}   Black: {}", printable(record.white_player), printable(record.black_player)));
  }
  print_line(review_table(game, review));
  print_line(fmt::format("A value is proved for the last {} of {} moves ({} rules; {}).",
                         review.closing_plies_proved(), game.plies(), name(game.start.rules()),
                         effort_text({.nodes = review.nodes, .seconds = seconds})));
}

std::vector<Remark> review_remarks(const Review& review) {
  std::vector<Remark> remarks;
  for (const PlyReview& ply : review.plies) {
    const std::string mistake = ply.threw_away ? " This " + mistake_words(ply) + "." : "";
    remarks.push_back({fmt::format("Value: {}.{}", value_text(ply.possible), mistake),
                       ply.threw_away.has_value(), ply.better});
  }
  return remarks;
}

ExitCode run_analyze(const Arguments& arguments) {
  const Record record = read_given_record(arguments);
  require_solvable(record.game.start.board());
  const OutputFile sgf(arguments, "--sgf");
  // A game that SGF cannot hold is refused before the work.
  if (sgf.is_wanted()) write_record(record, RecordFormat::Sgf);
  check_checkpoint_flag(arguments, record.game.start);
  Solver solver = make_solver(arguments);
  Work work(arguments, "analyzing");
  Limits limits = work.limits();
  if (!limits.deadline) limits.deadline = Limits::in_seconds(kDefaultReviewSeconds);
  const Review review = review_game(solver, record.game, limits);
  if (!sgf.is_standard_output()) {
    arguments.has("--json") ? print_json(review_json(record.game, review).set("seconds", work.seconds()))
                            : print_review(record, review, work.seconds());
  }
  if (sgf.is_wanted()) sgf.write(annotated_sgf(record, review_remarks(review)));
  return review.is_complete() ? ExitCode::Answered : ExitCode::LimitReached;
}

}  // namespace

Command analyze_command() {
  Flags flags =
      joined({position_flags(),
              {{"--sgf", "FILE", "Also write the game as SGF, with the findings; - is standard output"}},
              solver_flags(),
              output_flags()});
  for (Flag& flag : flags) {
    if (flag.name == "--time-limit")
      flag.help = fmt::format("The time for the whole game (default: {})", kDefaultReviewSeconds);
  }
  return {.name = "analyze",
          .summary = "Give the value after each move of a game, and mark the mistakes",
          .operands = "POSITION",
          .flags = flags,
          .examples = {{"twixt analyze --file game.tsgf --sgf notes.sgf", "A minute on a Little Golem game."},
                       {"twixt analyze 6x6 pp b2 c4 d3 e2", "Where a small game went wrong."}},
          .run = run_analyze};
}

}  // namespace twixt::cli
