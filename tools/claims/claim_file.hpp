// The claims of a file, one line at a time. A file may start with a title, and may be a table whose heading
// names the columns `position`, `value` and perhaps `distance`.
#pragma once

#include <functional>

#include "solver/notation/line_reader.hpp"

namespace twixt::claims {

class ClaimFile {
 public:
  // `on_title` is given each line that is passed over as a title.
  ClaimFile(std::istream& input, std::function<void(long, const std::string&)> on_title)
      : reader_(input), on_title_(std::move(on_title)) {}

  // The text of the next claim; nothing at the end. Throws as LineReader does.
  std::optional<std::string> next();
  [[nodiscard]] long line_number() const { return reader_.line_number(); }

 private:
  bool read_heading(std::string_view line);
  [[nodiscard]] std::string row_as_claim(const std::string& line) const;

  LineReader reader_;
  std::function<void(long, const std::string&)> on_title_;
  bool has_begun_ = false;
  char separator_ = '\t';
  std::vector<std::string> columns_;  // their names, if there is a heading
};

}  // namespace twixt::claims
