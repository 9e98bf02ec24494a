// The --book and --guide flags, and the books that are installed with the program.
#pragma once

#include "solver/analysis/books.hpp"
#include "tools/cli/command.hpp"

namespace twixt::cli {

// With `shipped_by_default` there is --no-book too.
Flags book_flags(bool shipped_by_default = false);
Flags guide_flags();
// Books and guides; null if there are none. Throws as `Books` does.
std::shared_ptr<const Books> open_books(const Arguments& arguments, bool shipped_by_default = false);

// Notes it if no --book or no --guide is of the position's board, and remembers the board for
// `suggest_shipped_books`.
void note_unfit_books(const Arguments& arguments, const Position& position);
// For a command that has ended with something unknown.
void suggest_shipped_books(const Arguments& arguments);

}  // namespace twixt::cli
