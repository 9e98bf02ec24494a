#include "tables/format/entry.hpp"

#include <algorithm>

#include "solver/io/bytes.hpp"

namespace twixt::tables {
namespace {

void read_next_entry(NumberReader& source, Entry& entry) {
  for (std::uint64_t& word : entry.features) word ^= source.number();
  entry.symbol = static_cast<Symbol>(source.number(kLastSymbol));
}

}  // namespace

void sort_entries(std::span<Entry> entries) {
  std::ranges::sort(entries, [](const Entry& a, const Entry& b) { return precedes(a.features, b.features); });
}

Symbol find_entry(std::span<const Entry> entries, const Features& features) {
  const auto found = std::ranges::partition_point(
      entries, [&](const Entry& entry) { return precedes(entry.features, features); });
  return found != entries.end() && are_same(found->features, features) ? found->symbol : kNotHeld;
}

void write_list(std::span<const Entry> entries, std::string& record) {
  Features previous{};
  for (const Entry& entry : entries) {
    for (std::size_t word = 0; word < previous.size(); ++word)
      put_number(record, entry.features[word] ^ previous[word]);
    put_number(record, entry.symbol);
    previous = entry.features;
  }
}

void read_list(std::string_view record, std::vector<Entry>& entries) {
  entries.clear();
  Entry entry;
  for (NumberReader source(record); !source.empty(); entries.push_back(entry)) read_next_entry(source, entry);
}

Symbol find_in_list(std::string_view record, const Features& features) {
  Entry entry;
  for (NumberReader source(record); !source.empty();) {
    read_next_entry(source, entry);
    if (!precedes(entry.features, features)) return entry.features == features ? entry.symbol : kNotHeld;
  }
  return kNotHeld;
}

}  // namespace twixt::tables
