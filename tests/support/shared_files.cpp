#include "tests/support/shared_files.hpp"

#include <fstream>
#include <iostream>

namespace twixt::testing {
namespace {

std::vector<Row> tab_separated_rows(std::istream& file) {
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

}  // namespace

std::filesystem::path shared_path(std::string_view name) {
  return std::filesystem::path(TWIXT_SHARED_DIR) / name;
}

std::vector<Row> shared_rows(std::string_view name) {
  std::ifstream file(shared_path(name));
  if (!file) std::cerr << "skipped: " << shared_path(name).string() << " is missing\n";
  return tab_separated_rows(file);
}

std::vector<Row> case_rows(const std::string& name) {
  std::ifstream sample(TWIXT_CASES_DIR "/" + name);
  if (!sample) throw std::runtime_error("tests/cases has no " + name);
  std::vector<Row> rows = tab_separated_rows(sample);
  for (Row& row : shared_rows("cases/" + name)) rows.push_back(std::move(row));
  return rows;
}

}  // namespace twixt::testing
