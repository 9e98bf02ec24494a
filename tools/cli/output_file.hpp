// The file that a flag such as --svg names.
#pragma once

#include <optional>

#include "solver/io/atomic_file.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/output.hpp"

namespace twixt::cli {

// Make it before the work, so that a path that cannot be written costs no search. "-" is standard output.
class OutputFile {
 public:
  OutputFile(const Arguments& arguments, std::string_view flag) : path_(arguments.text(flag)) {
    // Only a trial, since a temporary file would outlive a run that is killed. A pipe can be opened only
    // once.
    std::error_code ignored;
    if (is_wanted() && !is_standard_output() && !std::filesystem::is_other(*path_, ignored))
      const AtomicFile trial(*path_);
  }

  [[nodiscard]] bool is_wanted() const { return path_.has_value(); }
  // The usual report must then be left out.
  [[nodiscard]] bool is_standard_output() const { return path_ == "-"; }

  void write(std::string_view text) const {
    is_standard_output() ? print(text) : write_file_atomically(path_.value(), text);
  }

 private:
  std::optional<std::string> path_;
};

}  // namespace twixt::cli
