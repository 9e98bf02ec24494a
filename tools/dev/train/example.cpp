#include "tools/dev/train/example.hpp"

#include <cstring>
#include <stdexcept>

namespace twixt::train {
namespace {

// Calls `pass(first, count)` for every part, and `resize` as soon as the number of cells has been passed.
void for_each_part(auto& example, std::size_t& cells, auto pass, auto resize) {
  auto& graph = example.graph;
  const auto each = [&](auto&... value) { (pass(&value, 1), ...); };
  each(cells, graph.attacker_moves, graph.is_local, graph.rules, graph.needed, graph.live, example.label,
       example.favour);
  resize();
  pass(graph.cells.data(), cells);
  pass(example.cells.data(), cells);
}

}  // namespace

void append(const Example& example, std::string& bytes) {
  std::size_t cells = example.cells.size();
  for_each_part(
      example, cells,
      [&](const auto* first, std::size_t count) {
        bytes.append(reinterpret_cast<const char*>(first), count * sizeof *first);
      },
      [] {});
}

Example take_example(std::string_view& bytes) {
  Example example;
  std::size_t cells = 0;
  for_each_part(
      example, cells,
      [&](auto* first, std::size_t count) {
        if (bytes.size() < count * sizeof *first) throw std::runtime_error("an example is cut short");
        bytes.copy(reinterpret_cast<char*>(first), count * sizeof *first);
        bytes.remove_prefix(count * sizeof *first);
      },
      [&] {
        example.graph.cells.resize(cells);
        example.cells.resize(cells);
      });
  return example;
}

}  // namespace twixt::train
