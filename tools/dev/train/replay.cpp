#include "tools/dev/train/replay.hpp"

#include <algorithm>
#include <cstring>

namespace twixt::train {

std::size_t Replay::add(std::string_view bytes) {
  std::size_t added = 0;
  for (; !bytes.empty(); ++added) {
    const Example& example = examples_.emplace_back(take_example(bytes));
    lots_.insert(lots_.end(), example.favour, &example);
  }
  for (; examples_.size() > most_examples_; examples_.pop_front())
    lots_.erase(lots_.begin(), lots_.begin() + examples_.front().favour);
  return added;
}

int Replay::draw(const Batch& batch) {
  std::fill_n(batch.cell_labels, batch.cells, Batch::CellLabel{});
  std::fill_n(batch.labels, batch.examples, Example::Label{});
  int count = 0;
  for (std::int64_t end = batch.starts[0] = 0; count < batch.examples && !lots_.empty();) {
    const Example& example = *lots_[random_() % lots_.size()];
    if (end + std::ssize(example.cells) > batch.cells) break;
    write(example, end, batch);
    batch.labels[count] = example.label;
    batch.starts[++count] = end += std::ssize(example.cells);
  }
  std::fill(batch.starts + count + 1, batch.starts + batch.examples + 1, batch.starts[count]);
  return count;
}

void Replay::write(const Example& example, std::int64_t first, const Batch& batch) {
  constexpr float kShare = 1.0F / 255;
  model::encode(example.graph, *input_);
  std::memcpy(batch.taps + first, input_->taps, example.cells.size() * sizeof *batch.taps);
  for (int i = 0; i < input_->cells; ++i) {
    std::memcpy(batch.rows[first + i], input_->rows[i], sizeof input_->rows[i]);
    std::memcpy(batch.rows[first + i] + model::kCellRows, input_->graph_rows, sizeof input_->graph_rows);
    const auto [move, split, weight] = example.cells[i];
    batch.cell_labels[first + i] = {example.graph.cells[i].content == model::Content::Live ? 1.0F : 0.0F,
                                    kShare * static_cast<float>(move), kShare * static_cast<float>(split),
                                    kShare * static_cast<float>(weight)};
  }
}

}  // namespace twixt::train
