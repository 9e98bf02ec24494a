// Certificates as stores of answers. None is used before the checker has accepted it.
#pragma once

#include <deque>
#include <filesystem>
#include <mutex>

#include "solver/search/prover.hpp"

namespace twixt {

// A book is damaged or forged. The message names it.
class InvalidBook : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Add books first; after that, any number of threads may use it. Its members throw InvalidBook, and FileError
// if a file cannot be read.
class Books {
 public:
  // A book answers under its own rule set. A guide serves every rule set, and only says which moves to try
  // first.
  enum class Use : std::uint8_t { Book, Guide };

  // A certificate, which is checked now, or a folder, whose `.twp` files are read now and checked when they
  // are first needed. Returns how many were added.
  std::size_t add(const std::filesystem::path& path, Use use = Use::Book);
  // A folder of files whose names start as in results/certificates, such as `8x8-pp`. None is read before it
  // is needed. If they are `optional`, those that do not fit in a solver's memory are passed over.
  std::size_t add_by_names(const std::filesystem::path& folder, bool optional = false, Use use = Use::Book);

  [[nodiscard]] bool has(const Board& board, Rules rules, Use use = Use::Book) const;

  // Gives a new prover its books, and returns about how much memory they take. Throws std::bad_alloc if that
  // would be more than `most_bytes`. After InvalidBook the prover is a blank one.
  std::size_t lend_to(Prover& prover, std::size_t most_bytes) const;

 private:
  struct Book {
    std::filesystem::path path;
    Board board;
    Rules rules = Rules::Standard;
    Use use = Use::Book;
    bool is_optional = false;
    // What was checked is what is used, whatever happens to the file.
    mutable std::string bytes{};
    mutable bool is_checked = false;

    [[nodiscard]] bool serves(const Board& asked, Rules asked_rules) const {
      return board == asked && (use == Use::Guide || rules == asked_rules);
    }
  };

  void add_file(const std::filesystem::path& path, Use use);
  void check(const Book& book) const;
  void lend(const Book& book, Prover& prover) const;

  std::deque<Book> books_;
  mutable std::mutex checking_;
};

}  // namespace twixt
