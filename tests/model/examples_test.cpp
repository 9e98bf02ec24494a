#include "solver/model/weights_file.hpp"
#include "tests/support/catch.hpp"
#include "tools/dev/train/replay.hpp"
#include "tools/dev/train/self_play.hpp"

namespace twixt::testing {
namespace {

std::string some_examples() {
  std::mt19937_64 random(1);
  std::string bytes;
  while (bytes.empty()) bytes = train::play_episode(model::built_in_weights(), random, 200);
  return bytes;
}

TEST_CASE("examples survive their bytes, and are refused when cut short") {
  const std::string bytes = some_examples();
  std::string again;
  for (std::string_view rest = bytes; !rest.empty();) train::append(train::take_example(rest), again);
  CHECK(again.size() == bytes.size());
  CHECK_THROWS(train::Replay(10, 1).add(std::string_view(bytes).substr(0, bytes.size() - 1)));
}

TEST_CASE("in a batch, taps stay within their example, and moves are taught only in live holes") {
  constexpr int kCells = 2000;
  constexpr int kExamples = 50;
  struct Arrays {
    std::int64_t starts[kExamples + 1];
    std::uint16_t rows[kCells][train::kRowsOfCell];
    std::uint16_t taps[kCells][model::kTaps];
    train::Batch::CellLabel cell_labels[kCells];
    train::Example::Label labels[kExamples];
  };
  const auto arrays = std::make_unique<Arrays>();
  train::Replay replay(1000, 1);
  replay.add(some_examples());
  const int drawn = replay.draw(
      {kCells, kExamples, arrays->starts, arrays->rows, arrays->taps, arrays->cell_labels, arrays->labels});
  REQUIRE(drawn > 1);
  REQUIRE(arrays->starts[kExamples] <= kCells);
  int faults = 0;
  float taught = 0;
  for (int example = 0; example < drawn; ++example) {
    const std::int64_t first = arrays->starts[example];
    const std::int64_t end = arrays->starts[example + 1];
    for (std::int64_t cell = first; cell < end; ++cell) {
      taught += arrays->cell_labels[cell].move;
      faults += arrays->cell_labels[cell].move > arrays->cell_labels[cell].is_live ? 1 : 0;
      faults += std::ranges::max(arrays->taps[cell]) > end - first ? 1 : 0;
      faults += std::ranges::max(arrays->rows[cell]) >= model::kTableRows ? 1 : 0;
    }
  }
  CHECK(faults == 0);
  CHECK(taught > 0);
}

}  // namespace
}  // namespace twixt::testing
