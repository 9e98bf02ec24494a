// The files of page/, which the build puts into the program.
#pragma once

#include <string_view>

namespace twixt::explorer {

struct PageFile {
  std::string_view path;  // "/board.js"
  std::string_view type;
  std::string_view text;
};

// Null if there is none. "/" is the page itself.
const PageFile* find_page_file(std::string_view path);

}  // namespace twixt::explorer
