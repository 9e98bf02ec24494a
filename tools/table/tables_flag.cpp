#include "tools/table/tables_flag.hpp"

namespace twixt::cli {

Flags tables_flags() { return {}; }
std::shared_ptr<const Oracle> open_tables(const Arguments& /*arguments*/) { return nullptr; }

}  // namespace twixt::cli
