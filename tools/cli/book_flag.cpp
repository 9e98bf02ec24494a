#include "tools/cli/book_flag.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "solver/checkpoint/folder.hpp"
#include "solver/notation/position_line.hpp"
#include "solver/notation/text.hpp"
#include "tools/cli/output.hpp"

namespace twixt::cli {
namespace {

// Found from the program's own place, so that an installation can be moved. The second is the build folder's.
std::optional<std::filesystem::path> shipped_folder() {
  std::error_code error;
  const std::filesystem::path programs = std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
  for (const char* way : {TWIXT_WAY_TO_BOOKS, "../books"}) {
    if (std::filesystem::is_directory(programs / way, error)) return programs / way;
  }
  return std::nullopt;
}

void add_named_book(Books& books, const std::string& path, Books::Use use) {
  if (path == "shipped") {
    const std::optional<std::filesystem::path> folder = shipped_folder();
    if (!folder) throw FileError("the shipped books are not installed with this program");
    books.add_by_names(*folder, false, use);
  } else if (books.add(path, use) == 0) {
    throw InputError(journals_in(path).empty()
                         ? "this folder has no .twp file"
                         : "this is a checkpoint; to make a book of it, repeat its command with --proof FILE",
                     {.token = path});
  }
}

std::set<std::pair<Board, Rules>>& boards_met() {
  static std::set<std::pair<Board, Rules>> boards;
  return boards;
}

}  // namespace

Flags book_flags(bool shipped_by_default) {
  Flags flags{
      {"--book", "FILE", "Answer from a certificate, a folder of them, or `shipped`; may be repeated"}};
  if (shipped_by_default) flags.push_back({"--no-book", "", "Do not use the shipped books"});
  return flags;
}

Flags guide_flags() {
  return {{"--guide", "FILE", "The same, of any rule set, only to try its moves first; may be repeated"}};
}

std::shared_ptr<const Books> open_books(const Arguments& arguments, bool shipped_by_default) {
  using Paths = std::vector<std::string>;
  // A command may ask more than once, and a book is checked only once.
  static std::map<std::tuple<Paths, Paths, bool>, std::shared_ptr<Books>> opened;
  const Paths paths = arguments.all("--book");
  const Paths guides = arguments.all("--guide");
  const bool adds_shipped =
      shipped_by_default && !arguments.has("--no-book") && std::ranges::count(paths, "shipped") == 0;
  if (paths.empty() && guides.empty() && !adds_shipped) return nullptr;
  std::shared_ptr<Books>& known = opened[{paths, guides, adds_shipped}];
  if (known) return known;
  const auto books = std::make_shared<Books>();
  for (const std::string& path : paths) add_named_book(*books, path, Books::Use::Book);
  for (const std::string& path : guides) add_named_book(*books, path, Books::Use::Guide);
  if (const auto folder = adds_shipped ? shipped_folder() : std::nullopt) books->add_by_names(*folder, true);
  return known = books;
}

void note_unfit_books(const Arguments& arguments, const Position& position) {
  const Board& board = position.board();
  if (!boards_met().emplace(board, position.rules()).second || arguments.has("--quiet")) return;
  if (arguments.has("--book") && !open_books(arguments)->has(board, position.rules()))
    note(fmt::format("note: no book is of {}, so none is used",
                     position_line(Position(board, position.rules()))));
  if (arguments.has("--guide") && !open_books(arguments)->has(board, position.rules(), Books::Use::Guide))
    note(fmt::format("note: no guide is of {}{}, so none is used", name(board),
                     board.open_edges ? " open" : ""));
}

void suggest_shipped_books(const Arguments& arguments) {
  const std::optional<std::filesystem::path> folder = shipped_folder();
  if (!folder || std::ranges::count(arguments.all("--book"), "shipped") > 0) return;
  Books shipped;
  shipped.add_by_names(*folder);
  for (const auto& [board, rules] : boards_met()) {
    if (shipped.has(board, rules))
      return note(
          fmt::format("note: --book shipped has proofs for {}", position_line(Position(board, rules))));
  }
}

}  // namespace twixt::cli
