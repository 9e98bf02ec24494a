#include "tools/table/tables_flag.hpp"

#include "solver/notation/text.hpp"
#include "tables/table_set.hpp"
#include "tools/cli/flags.hpp"
#include "tools/cli/output.hpp"

namespace twixt::cli {

Flags tables_flags() {
  return {{"--tables", "DIR", "Answer from the tables in this folder where they fit; may be repeated"}};
}

std::shared_ptr<const Oracle> open_tables(const Arguments& arguments) {
  if (!arguments.has("--tables")) return nullptr;
  std::vector<std::filesystem::path> paths;
  for (const std::string& place : arguments.all("--tables")) {
    const std::vector<std::filesystem::path> found = tables::find_tables(place);
    if (found.empty() && !arguments.has("--quiet")) note("note: there is no table in " + printable(place));
    paths.insert(paths.end(), found.begin(), found.end());
  }
  const std::size_t sixteenth_of_memory = prover_options(arguments).memory_mib << 16;
  auto set = std::make_shared<const tables::TableSet>(paths, sixteenth_of_memory);
  // Checksums take a millisecond for several megabytes, so damage is found now rather than in mid-answer.
  for (const auto& table : set->tables()) table->file().check_blocks();
  return set;
}

}  // namespace twixt::cli
