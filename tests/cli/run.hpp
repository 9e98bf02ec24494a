// Short ways to run twixt and look at what it printed.
#pragma once

#include <fstream>
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

namespace twixt::testing {

inline std::vector<std::string> split_at(char separator, const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> parts;
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

// Runs the words of `command`, then `more`, and requires the exit code.
inline Finished expect(int exit_code, const std::string& command, const std::vector<std::string>& more = {},
                       std::string_view input = {}) {
  std::vector<std::string> words = split_at(' ', command);
  words.insert(words.end(), more.begin(), more.end());
  Finished finished = run_twixt(words, input);
  INFO(command << '\n' << finished.out << finished.err);
  REQUIRE(finished.exit_code == exit_code);
  return finished;
}

inline void require_parts(const std::string& text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    INFO("looking for " << part << " in " << text);
    REQUIRE(text.find(part) != std::string::npos);
  }
}

// The text between the first `opening` and the next `closing`.
inline std::string between(const std::string& text, std::string_view opening, char closing) {
  require_parts(text, {opening});
  const std::size_t start = text.find(opening) + opening.size();
  return text.substr(start, text.find(closing, start) - start);
}

inline std::string contents_of(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace twixt::testing
