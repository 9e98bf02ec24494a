#include "solver/analysis/books.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <thread>

#include "solver/checker/check.hpp"
#include "solver/notation/names.hpp"
#include "solver/proof/certificate.hpp"

namespace twixt {
namespace {

// A lemma takes about 8 bytes in a file, and in a prover about 5 for each hole of the board.
std::size_t bytes_in_memory(std::size_t file_bytes, const Board& board) {
  return file_bytes / 8 * 5 * board.area();
}

class BookTooLarge : public std::bad_alloc {
 public:
  explicit BookTooLarge(const std::string& message) : message_(message) {}
  [[nodiscard]] const char* what() const noexcept override { return message_.what(); }

 private:
  std::runtime_error message_;
};

std::vector<std::filesystem::path> certificates_in(const std::filesystem::path& folder) {
  std::error_code error;
  std::vector<std::filesystem::path> paths;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(folder, error)) {
    // Copies from macOS bring a hidden file along for each real one.
    if (path.extension() == ".twp" && !path.filename().string().starts_with('.')) paths.push_back(path);
  }
  if (error) throw FileError(fmt::format("cannot read {}: {}", folder.string(), error.message()));
  std::ranges::sort(paths);
  return paths;
}

std::string title_of(const std::filesystem::path& path, Books::Use use) {
  return fmt::format("the {} {}", use == Books::Use::Guide ? "guide" : "book", path.string());
}

[[noreturn]] void refuse_book(const std::filesystem::path& path, Books::Use use, std::string_view cause) {
  throw InvalidBook(fmt::format("{} is invalid: {}", title_of(path, use), cause));
}

}  // namespace

std::size_t Books::add(const std::filesystem::path& path, Use use) {
  if (std::error_code ignored; !std::filesystem::is_directory(path, ignored)) {
    add_file(path, use);
    check(books_.back());
    return 1;
  }
  const std::vector<std::filesystem::path> paths = certificates_in(path);
  for (const std::filesystem::path& file : paths) add_file(file, use);
  return paths.size();
}

void Books::add_file(const std::filesystem::path& path, Use use) {
  std::string bytes = read_certificate_file(path);
  try {
    const Certificate head = decode_certificate_head(bytes);
    books_.push_back({path, head.board, head.rules, use, false, std::move(bytes)});
  } catch (const FormatError& error) {
    refuse_book(path, use, error.what());
  }
}

std::size_t Books::add_by_names(const std::filesystem::path& folder, bool optional, Use use) {
  const std::size_t before = books_.size();
  for (const std::filesystem::path& path : certificates_in(folder)) {
    const std::string stem = path.stem().string();
    const std::optional<Board> board = parse_size(stem.substr(0, stem.find('-')));
    for (const Rules rules : {Rules::Standard, Rules::Pp, Rules::NoRemoval}) {
      if (board && stem.starts_with(fmt::format("{}-{}", name(*board), name(rules))))
        books_.push_back({path, *board, rules, use, optional});
    }
  }
  return books_.size() - before;
}

bool Books::has(const Board& board, Rules rules, Use use) const {
  return std::ranges::any_of(books_,
                             [&](const Book& book) { return book.use == use && book.serves(board, rules); });
}

void Books::check(const Book& book) const {
  const std::scoped_lock lock(checking_);
  if (book.is_checked) return;
  const twixt_check::Report report = twixt_check::check(book.bytes);
  if (!report.error.empty()) refuse_book(book.path, book.use, report.error);
  book.is_checked = true;
}

// Checking takes as long as reading, so the two run side by side where they can.
void Books::lend(const Book& book, Prover& prover) const {
  {
    const std::scoped_lock lock(checking_);
    if (book.bytes.empty()) book.bytes = read_certificate_file(book.path);
  }
  const std::launch when =
      std::thread::hardware_concurrency() > 1 ? std::launch::async : std::launch::deferred;
  std::future<void> checked = std::async(when, [&] { check(book); });
  try {
    try {
      const Certificate certificate = decode_certificate(book.bytes);
      if (certificate.board != book.board || certificate.rules != book.rules)
        throw FormatError("it is not of the board and rule set that its name says");
      book.use == Use::Guide ? prover.add_guide(certificate.lemmas) : prover.add_book(certificate.lemmas);
    } catch (const std::runtime_error& error) {
      checked.get();  // which names the place
      refuse_book(book.path, book.use, error.what());
    }
    checked.get();
  } catch (...) {
    prover = Prover(book.board, prover.rules());  // so that nothing unchecked is left in it
    throw;
  }
}

std::size_t Books::lend_to(Prover& prover, std::size_t most_bytes) const {
  std::size_t total = 0;
  for (const Book& book : books_) {
    if (!book.serves(prover.board(), prover.rules())) continue;
    std::error_code is_a_pipe;
    const std::uintmax_t size = std::filesystem::file_size(book.path, is_a_pipe);
    const std::size_t bytes = bytes_in_memory(is_a_pipe ? book.bytes.size() : size, book.board);
    if (total + bytes > most_bytes) {
      if (book.is_optional) continue;
      throw BookTooLarge(fmt::format("{} needs about {} MiB more memory", title_of(book.path, book.use),
                                     ((total + bytes - most_bytes) >> 20U) * 3 / 2 + 1));
    }
    lend(book, prover);
    total += bytes;
  }
  return total;
}

}  // namespace twixt
