// Several tables that answer as one.
#pragma once

#include "tables/table.hpp"

namespace twixt::tables {

// The tables in a folder, by name: the files that end in .twt or start nearly as a table does, so that a
// damaged one is not passed over in silence. A file stands for itself. Throws FileError.
std::vector<std::filesystem::path> find_tables(const std::filesystem::path& place);

class TableSet : public Oracle {
 public:
  // The tables share `cache_bytes` evenly. Throws as Table does.
  explicit TableSet(const std::vector<std::filesystem::path>& paths,
                    std::size_t cache_bytes = kDefaultCacheBytes);

  [[nodiscard]] const std::vector<std::unique_ptr<Table>>& tables() const { return tables_; }
  // An answer with a distance, if any table has one.
  [[nodiscard]] StoredAnswer look_up(const Position& position) const override;

 private:
  std::vector<std::unique_ptr<Table>> tables_;
};

}  // namespace twixt::tables
