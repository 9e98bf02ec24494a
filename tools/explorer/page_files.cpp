#include "tools/explorer/page_files.hpp"

namespace twixt::explorer {

const PageFile* find_page_file(std::string_view path) {
  static constexpr PageFile kFiles[] = {
#include "explorer_page.inc"
  };
  for (const PageFile& file : kFiles) {
    if (file.path == (path == "/" ? "/index.html" : path)) return &file;
  }
  return nullptr;
}

}  // namespace twixt::explorer
