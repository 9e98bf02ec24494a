// A slice as a sorted list, for sets of positions that no rule describes.
#pragma once

#include <string>
#include <string_view>

#include "tables/entry.hpp"

namespace twixt::tables {

// By occupied holes, then Black's links, then White's.
inline bool precedes(const Features& a, const Features& b) {
  return a[2] != b[2] ? a[2] < b[2] : both({a[0], a[1]}) < both({b[0], b[1]});
}

void sort_entries(std::span<Entry> entries);
// kNotHeld if the sorted entries lack these features.
Symbol find_entry(std::span<const Entry> entries, const Features& features);

void write_list(std::span<const Entry> entries, std::string& record);
// These throw Malformed.
void read_list(std::string_view record, std::vector<Entry>& entries);
Symbol find_in_list(std::string_view record, const Features& features);

}  // namespace twixt::tables
