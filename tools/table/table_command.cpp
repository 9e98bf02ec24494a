#include "tools/cli/commands.hpp"
#include "tools/cli/output.hpp"
#include "tools/table/table_work.hpp"

namespace twixt::cli {
namespace {

Command with_table_exit_codes(Command command) {
  command.run = [run = std::move(command.run)](const Arguments& arguments) {
    try {
      return run(arguments);
    } catch (const tables::Stopped& error) {
      report_failure(error, arguments.has("--json"));
      return ExitCode::LimitReached;
    }
  };
  return command;
}

}  // namespace

Command table_command() {
  Command table{.name = "table",
                .summary = "Build, probe, check and export tables of every position's value",
                .examples = {{"twixt table build 5x5 pp --out 5x5-pp.twt", "Solve every 5x5 position."},
                             {"twixt table probe 5x5-pp.twt c3 b2", "Look one up."}}};
  for (const auto make : {table_build_command, table_probe_command, table_info_command, table_verify_command,
                          table_export_command, table_estimate_command}) {
    table.subcommands.push_back(with_table_exit_codes(make()));
  }
  return table;
}

}  // namespace twixt::cli
