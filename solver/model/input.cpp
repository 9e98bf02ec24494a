#include "solver/model/input.hpp"

#include <algorithm>
#include <bit>

#include "solver/game/board.hpp"
#include "solver/model/graph.hpp"

namespace twixt::model {
namespace {

// Gives each feature its own run of the table's rows.
class RowWriter {
 public:
  constexpr RowWriter(std::uint16_t* rows, int first) : rows_(rows), first_(first) {}

  constexpr void add(int value, int values) {
    *rows_++ = static_cast<std::uint16_t>(first_ + value);
    first_ += values;
  }
  [[nodiscard]] constexpr int end() const { return first_; }

 private:
  std::uint16_t* rows_;
  int first_;
};

constexpr int write_cell_rows(const Cell& cell, std::uint16_t* rows) {
  RowWriter writer(rows, 0);
  writer.add(2 * static_cast<int>(cell.content) + (cell.is_anchor ? 1 : 0), 10);
  writer.add(cell.hints, kLastPegHint + 1);
  for (const Outlook& outlook : cell.outlook) {
    writer.add(outlook.margin, 2 * Outlook::kMostMargin + 2);
    writer.add(outlook.slack, Outlook::kMostSlack + 1);
    for (const int needed : outlook.needed) writer.add(needed, Outlook::kMostNeeded + 1);
    writer.add(outlook.flow, Outlook::kMostFlow + 1);
    writer.add(outlook.cut, Outlook::kMostCut + 1);
    for (const int bits : {outlook.steps, outlook.ready}) {
      writer.add(bits & 15, 16);
      writer.add(bits >> 4, 16);
    }
    for (const Way way : outlook.ways) writer.add(static_cast<int>(way), static_cast<int>(Way::HeldPeg) + 1);
  }
  return writer.end();
}

constexpr int kFirstGraphRow = [] {
  std::uint16_t rows[kCellRows];
  return write_cell_rows({}, rows);
}();
constexpr int kKinds = 12;
constexpr int kLiveSteps = 8;
static_assert(kFirstGraphRow + kKinds + 2 * (Graph::kMostNeeded + 1) + kLiveSteps == kTableRows);

void write_graph_rows(const Graph& graph, std::uint16_t* rows) {
  RowWriter writer(rows, kFirstGraphRow);
  writer.add(4 * graph.rules + (graph.is_local ? 2 : 0) + (graph.attacker_moves ? 1 : 0), kKinds);
  for (const int needed : graph.needed) writer.add(needed, Graph::kMostNeeded + 1);
  writer.add(std::min<int>(std::bit_width(static_cast<unsigned>(graph.live)), kLiveSteps - 1), kLiveSteps);
}

// Two spare rows and columns keep every neighbour inside the grid.
constexpr int kStride = kMaxSolveSide + 2;
constexpr int offset_of(Hole step) { return step.row * kStride + step.column; }
constexpr int place_of(const Cell& cell) { return offset_of({cell.column + 2, cell.row + 2}); }
constexpr std::array<Hole, 13> kNearest{{{0, 0},
                                         {-1, -1},
                                         {0, -1},
                                         {1, -1},
                                         {-1, 0},
                                         {1, 0},
                                         {-1, 1},
                                         {0, 1},
                                         {1, 1},
                                         {0, -2},
                                         {-2, 0},
                                         {2, 0},
                                         {0, 2}}};

}  // namespace

void encode(const Graph& graph, Input& input) {
  input.cells = static_cast<int>(graph.cells.size());
  write_graph_rows(graph, input.graph_rows);
  std::array<std::uint16_t, offset_of({3, kMaxSolveSide + 4})> grid{};
  for (int i = 0; i < input.cells; ++i) grid[place_of(graph.cells[i])] = static_cast<std::uint16_t>(i + 1);
  for (int i = 0; i < input.cells; ++i) {
    const Cell cell = graph.cells[i];
    write_cell_rows(cell, input.rows[i]);
    const std::uint16_t* here = &grid[place_of(cell)];
    std::uint16_t* tap = input.taps[i];
    for (const Outlook& outlook : cell.outlook) {
      *tap++ = *here;
      for (std::size_t step = 0; step < kKnightSteps.size(); ++step) {
        *tap++ = here[offset_of(kKnightSteps[step])] * (outlook.steps >> step & 1);
      }
    }
    for (const Hole step : kNearest) *tap++ = here[offset_of(step)];
  }
}

}  // namespace twixt::model
