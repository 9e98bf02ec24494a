#include "tests/support/shared_files.hpp"

#include <fstream>
#include <iostream>

namespace twixt::testing {

std::filesystem::path shared_path(std::string_view name) {
  return std::filesystem::path(TWIXT_SHARED_DIR) / name;
}

std::vector<Row> shared_rows(std::string_view name) {
  std::ifstream file(shared_path(name));
  if (!file) std::cerr << "skipped: " << shared_path(name).string() << " is missing\n";
  std::vector<Row> rows;
  for (std::string line; std::getline(file, line);) {
    if (line.empty() || line.front() == '#') continue;
    Row& row = rows.emplace_back(1);
    for (const char c : line) {
      if (c == '\t') {
        row.emplace_back();
      } else {
        row.back() += c;
      }
    }
  }
  return rows;
}

}  // namespace twixt::testing
