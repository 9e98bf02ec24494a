// A board in ASCII, for a terminal.
#pragma once

#include <string>

#include "solver/notation/marks.hpp"

namespace twixt {

struct DiagramStyle {
  bool colour = false;             // ANSI escapes; nothing is told by colour alone
  bool legend = true;              // lines below the board that explain its signs
  std::string zone_name = "zone";  // what the legend calls Marks::zone
};

// Whole lines, each ending in '\n'.
std::string diagram(const Position& position, const Marks& marks = {}, const DiagramStyle& style = {});

}  // namespace twixt
