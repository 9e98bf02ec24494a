#include "tools/cli/commands.hpp"
#include "tools/table/table_work.hpp"

namespace twixt::cli {

Command table_command() {
  Command table{.name = "table",
                .summary = "Build, probe, check and export tables of every position's value",
                .examples = {{"twixt table build 5x5 pp --out 5x5-pp.twt", "Solve every 5x5 position."},
                             {"twixt table probe 5x5-pp.twt c3 b2", "Look one up."}}};
  for (const auto make : {table_build_command, table_probe_command, table_info_command, table_verify_command,
                          table_export_command, table_estimate_command}) {
    table.subcommands.push_back(make());
  }
  return table;
}

}  // namespace twixt::cli
