// Books and guides: what they answer, and play from them. TWIXT_GAMES sets the games for each rule set.
#include <iostream>

#include "solver/analysis/books.hpp"
#include "solver/analysis/certify.hpp"
#include "solver/analysis/move_choice.hpp"
#include "solver/checker/check.hpp"
#include "solver/io/atomic_file.hpp"
#include "tests/analysis/truth.hpp"
#include "tests/support/scratch_folder.hpp"

namespace twixt::testing {
namespace {

std::shared_ptr<const Books> shipped_books(Books::Use use = Books::Use::Book) {
  const auto books = std::make_shared<Books>();
  books->add_by_names(TWIXT_RESULTS_DIR "/certificates", false, use);
  return books;
}

Certificate certificate_for(const std::string& line) {
  Solver solver({.prover = {.keep_proofs = true}});
  const Game game = parse_position_line(line);
  return certificate_of(game, solver.solve(game.position, {.line = false}));
}

// Takes the hole that its opponent would like next, so that it always fights for the present threat.
Move stubborn_move(Solver& solver, const Position& position, std::mt19937_64& random) {
  const Position passed = position.with_turn(opponent(position.to_move()));
  const std::optional<Move> threat = book_move(solver, passed);
  if (!threat || !position.board().may_use(position.to_move(), threat->hole))
    return random_move(position, random);
  std::vector<Move> choices{Move{threat->hole}};
  for (const Move& move : link_choices(position, threat->hole)) choices.push_back(move);
  return choices[random() % choices.size()];
}

struct BookGames {
  int games = 0;
  int moves = 0;
  double slowest = 0;

  // `keeper` plays from the books, and must get `value` or better.
  void play(Solver& solver, Position position, Colour keeper, Value value, std::mt19937_64& random) {
    const std::uint64_t stubbornness = random() % 3;
    while (position.state() == State::Open) {
      if (position.to_move() != keeper) {
        position.play(random() % 2 < stubbornness ? stubborn_move(solver, position, random)
                                                  : random_move(position, random));
        continue;
      }
      const std::clock_t start = std::clock();
      const std::optional<Move> move = book_move(solver, position);
      slowest = std::max(slowest, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
      if (!move) FAIL("no move in " << position_line(position));
      position.play(move.value());
      ++moves;
    }
    INFO(position_line(position));
    REQUIRE(position.winner() != opponent(keeper));
    if (value != Value::Draw) REQUIRE(position.winner() == keeper);
    ++games;
  }
};

void play_book_games(std::span<const Board> boards, int count) {
  for (const Rules rules : kAllRules) {
    std::mt19937_64 random = seeded_random(rules);
    BookGames played;
    for (const Board& board : boards) {
      Solver solver({.books = shipped_books()});
      const std::shared_ptr<Prover> prover = solver.prover(board, rules);
      for (const int last = played.games + (count - 1) / static_cast<int>(boards.size()) + 1;
           played.games < last;) {
        Position position(board, rules);
        position.play(random_move(position, random));
        const auto white = prover->consult(position, Goal::chain(Colour::White)).winner;
        const auto black = prover->consult(position, Goal::chain(Colour::Black)).winner;
        if (!white || !black) continue;
        const Colour keeper = white == black ? *white : static_cast<Colour>(random() % 2);
        played.play(solver, position, keeper, white == black ? win_for(keeper) : Value::Draw, random);
      }
      REQUIRE(prover->nodes() == 0);
    }
    if (setting("TWIXT_GAMES", 0) > 0)
      std::cout << name(rules) << ": " << played.games << " games, " << played.moves << " moves, the slowest "
                << played.slowest << " s\n";
  }
}

TEST_CASE("the shipped books keep the value against any defence, with no search") {
  play_book_games(std::to_array<Board>({{5, 5}, {6, 6}, {7, 7}, {8, 6}, {9, 9}}), kIsSanitized ? 10 : 100);
}

TEST_CASE("so do those of the large boards", "[.long][books]") {
  play_book_games(std::to_array<Board>({{10, 10}, {11, 11}, {12, 12}}), setting("TWIXT_GAMES", 1000));
}

TEST_CASE("a book changes no value") {
  int answered = 0;
  for_easy_samples(sample_count(4),
                   [&](Solver& solver, const Sample& sample) {
                     const Solution solution = solver.solve(sample.position, {.line = false});
                     REQUIRE(solution.value() == sample.value);
                     answered += static_cast<int>(solution.from_book);
                   },
                   {.books = shipped_books()});
  REQUIRE(answered > 0);
}

TEST_CASE("a book answers mirror images, and gives a certificate that stands alone") {
  const ScratchFolder folder;
  write_file_atomically(folder.file("d4.twp"), encode_certificate(certificate_for("8x8 standard d4")));
  const auto books = std::make_shared<Books>();
  REQUIRE(books->add(folder.path()) == 1);
  Solver solver({.prover = {.keep_proofs = true}, .books = books});
  for (const char* line : {"8x8 d4", "8x8 e5", "8x8 e4 c6", "8x8 B: d4 turn: W"}) {
    INFO(line);
    const Game game = parse_position_line(line);
    const Solution solution = solver.solve(game.position, {.line = false});
    CHECK(solution.from_book);
    CHECK(solution.nodes == 0);
    const twixt_check::Report report = twixt_check::check(encode_certificate(certificate_of(game, solution)));
    REQUIRE(report.error.empty());
    CHECK(report.statements.at(0).value == name(solution.value()));
  }
}

TEST_CASE("a forged book gives no value") {
  const ScratchFolder folder;
  Certificate forged = certificate_for("6x6 pp c3");
  forged.statements.at(0).value = Value::Black;
  write_file_atomically(folder.file("6x6-pp.twp"), encode_certificate(forged));
  REQUIRE_THROWS_AS(Books().add(folder.file("6x6-pp.twp")), InvalidBook);
  const auto lazy = std::make_shared<Books>();
  lazy->add_by_names(folder.path());
  Solver solver({.books = lazy});
  for (int attempt = 0; attempt < 2; ++attempt)
    REQUIRE_THROWS_AS(solver.value(parse_position_line("6x6 pp c3").position), InvalidBook);
}

TEST_CASE("a guide changes no value, and gives none") {
  for_easy_samples(sample_count(4),
                   [&](Solver& solver, const Sample& sample) {
                     const Solution solution = solver.solve(sample.position, {.line = false});
                     REQUIRE(solution.value() == sample.value);
                     REQUIRE_FALSE(solution.from_book);
                   },
                   {.books = shipped_books(Books::Use::Guide)});
}

TEST_CASE("a guide's win is not believed where the rule sets disagree") {
  const auto guides = std::make_shared<Books>();
  guides->add(TWIXT_RESULTS_DIR "/certificates/7x7-pp.twp", Books::Use::Guide);
  for (const Rules rules : kAllRules) {
    Solver solver({.prover = {.keep_proofs = true}, .books = guides});
    const Game game = parse_position_line("7x7 " + std::string(name(rules)) + " b3");
    const Solution solution = solver.solve(game.position, {.line = false});
    CHECK(solution.value() == (rules == Rules::NoRemoval ? Value::Draw : Value::White));
    CHECK(twixt_check::check(encode_certificate(certificate_of(game, solution))).error.empty());
  }
}

TEST_CASE("a guide saves most of the search, also in a mirror") {
  const Certificate guide = certificate_for("8x8 pp c4");
  for (const char* line : {"8x8 standard c4", "8x8 standard f5", "8x8 no-removal c5"}) {
    INFO(line);
    const Position position = parse_position_line(line).position;
    Prover alone(position.board(), position.rules(), {.techniques = {.model = false}});
    Prover guided(position.board(), position.rules(), {.techniques = {.model = false}});
    guided.add_guide(guide.lemmas);
    const Verdict expected = alone.prove(position, Goal::chain(Colour::White));
    const Verdict verdict = guided.prove(position, Goal::chain(Colour::White));
    CHECK(verdict.winner == expected.winner);
    CHECK(2 * verdict.nodes < expected.nodes);
  }
}

}  // namespace
}  // namespace twixt::testing
