// Reference cases and other people's records, kept in ../shared beside the source tree.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace twixt::testing {

using Row = std::vector<std::string>;

std::filesystem::path shared_path(std::string_view name);  // "cases/values.tsv"

// The rows of a tab-separated file, without its comments. If the file is missing there are none, and a
// warning says that the test is skipped.
std::vector<Row> shared_rows(std::string_view name);

// The rows of the sample in tests/cases, which is always there, then those of the shared file of that name.
std::vector<Row> case_rows(const std::string& name);

}  // namespace twixt::testing
