// The latest examples, and batches drawn from them.
#pragma once

#include <deque>
#include <memory>
#include <random>

#include "solver/model/input.hpp"
#include "tools/dev/train/example.hpp"

namespace twixt::train {

inline constexpr int kRowsOfCell = model::kCellRows + model::kGraphRows;

// Examples laid end to end, in arrays that native.py owns. Cells and examples that only fill it are zero.
struct Batch {
  struct CellLabel {
    float is_live;
    float move;
    float split;
    float split_weight;
  };

  std::int64_t cells;
  std::int64_t examples;
  std::int64_t* starts;  // each example's first cell, and then the end of the last
  std::uint16_t (*rows)[kRowsOfCell];
  std::uint16_t (*taps)[model::kTaps];  // as in model::Input, so counted within the example
  CellLabel* cell_labels;
  Example::Label* labels;
};

class Replay {
 public:
  Replay(std::size_t most_examples, std::uint64_t seed) : most_examples_(most_examples), random_(seed) {}

  // Returns the number of examples in `bytes`. The oldest give way.
  std::size_t add(std::string_view bytes);
  // Returns the number that fitted.
  int draw(const Batch& batch);

 private:
  void write(const Example& example, std::int64_t first, const Batch& batch);

  std::size_t most_examples_;
  std::mt19937_64 random_;
  std::deque<Example> examples_;
  std::deque<const Example*> lots_;  // for each example, as many as its favour
  std::unique_ptr<model::Input> input_ = std::make_unique<model::Input>();
};

}  // namespace twixt::train
