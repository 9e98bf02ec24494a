#include "tools/train/float_network.hpp"

#include <algorithm>

#include "tools/train/matrices.hpp"

namespace twixt::train {
namespace {

// The ranges that the integers can hold.
constexpr float kLeastReading = -static_cast<float>(model::kByteZero) / model::kByteScale;
constexpr float kMostMixed = static_cast<float>(model::kMostByte) / model::kByteScale;
constexpr float kMostReading = kLeastReading + kMostMixed;
constexpr float kMostHidden = 8;

Lanes clamped(Lanes v, float least, float most) {
  v = v < least ? least : v;
  return v > most ? most : v;
}

// A clamp passes no slope back from its ends.
Lanes inside(Lanes slope, Lanes v, float least, float most) {
  slope = v > least ? slope : 0;
  return v < most ? slope : 0;
}

template <int Columns>
void add_rows(const float (*rows)[Columns], int count, float* sums) {
  for (int c = 0; c < Columns; c += kLanes) {
    Lanes sum = lanes(sums + c);
    for (int row = 0; row < count; ++row) sum += lanes(rows[row] + c);
    lanes(sums + c) = sum;
  }
}

template <int Group>
void mix(const FloatBlock& block, const model::Input& input, const float (*hidden)[kHidden],
         float (*mixed)[kHidden]) {
  for (int cell = 0; cell < input.cells; ++cell) {
    for (int c = 0; c < kWidth; c += kLanes) {
      const int channel = Group * kWidth + c;
      Lanes sum = lanes(block.mix_bias + channel);
      for (int tap = model::kFirstTap[Group]; tap < model::kFirstTap[Group + 1]; ++tap) {
        sum += lanes(hidden[input.taps[cell][tap]] + channel) * lanes(block.taps[tap] + c);
      }
      lanes(mixed[cell] + channel) = clamped(sum, 0, kMostMixed);
    }
  }
}

// Being neighbours is mutual, so a cell finds those that read it through the opposite taps.
template <int Group>
void unmix(const FloatBlock& block, const model::Input& input, const float (*hidden)[kHidden],
           const float (*mixed_slopes)[kHidden], float (*hidden_slopes)[kHidden], FloatBlock& gradient) {
  constexpr int kFirst = model::kFirstTap[Group];
  constexpr int kCount = model::kFirstTap[Group + 1] - kFirst;
  for (int c = 0; c < kWidth; c += kLanes) {
    const int channel = Group * kWidth + c;
    Lanes tap_slopes[kCount] = {};
    for (int cell = 0; cell < input.cells; ++cell) {
      const Lanes own = lanes(hidden[cell + 1] + channel);
      Lanes sum{};
#pragma GCC unroll 16
      for (int tap = 0; tap < kCount; ++tap) {
        const Lanes slope =
            lanes(mixed_slopes[input.taps[cell][model::kOppositeTap[kFirst + tap]]] + channel);
        sum += slope * lanes(block.taps[kFirst + tap] + c);
        tap_slopes[tap] += slope * own;
      }
      lanes(hidden_slopes[cell] + channel) = inside(sum, own, 0, kMostHidden);
    }
    for (int tap = 0; tap < kCount; ++tap) lanes(gradient.taps[kFirst + tap] + c) += tap_slopes[tap];
  }
}

}  // namespace

void FloatNetwork::use(const Parameters& parameters) {
  parameters_ = &parameters;
  for (int number = 0; number < model::kBlocks; ++number) {
    transpose(parameters.blocks[number].expand, stages_[number].expand_transposed);
    transpose(parameters.blocks[number].spread, stages_[number].spread_transposed);
    transpose(parameters.blocks[number].project, stages_[number].project_transposed);
  }
}

void FloatNetwork::forward(const model::Input& input, Outputs& outputs) {
  cells_ = input.cells;
  rows_ = (cells_ + model::kRowsPerTile - 1) / model::kRowsPerTile * model::kRowsPerTile;
  std::fill(state_[cells_], state_[rows_], 0.0F);
  for (int c = 0; c < kWidth; c += kLanes) {
    Lanes base{};
    for (const int row : input.graph_rows) base += lanes(parameters_->table[row] + c);
    for (int cell = 0; cell < cells_; ++cell) {
      Lanes sum = base;
      for (const int row : input.rows[cell]) sum += lanes(parameters_->table[row] + c);
      lanes(state_[cell] + c) = sum;
    }
  }
  for (int number = 0; number < model::kBlocks; ++number) forward_block(number, input);
  forward_head(outputs);
}

void FloatNetwork::read_state(Reading& reading) const {
  for (int c = 0; c < kWidth; c += kLanes) {
    Lanes most = Lanes{} + kLeastReading;
    Lanes where{};
    for (int cell = 0; cell < cells_; ++cell) {
      const Lanes value = clamped(lanes(state_[cell] + c), kLeastReading, kMostReading);
      lanes(reading.values[cell] + c) = value;
      where = value > most ? static_cast<float>(cell) : where;
      most = value > most ? value : most;
    }
    lanes(reading.most + c) = most;
    for (int lane = 0; lane < kLanes; ++lane) reading.where[c + lane] = static_cast<int>(where[lane]);
  }
}

void FloatNetwork::forward_block(int number, const model::Input& input) {
  const FloatBlock& block = parameters_->blocks[number];
  Stage& stage = stages_[number];
  Reading& reading = readings_[number];
  read_state(reading);
  for (int c = 0; c < kHidden; c += kLanes) {
    Lanes bias = lanes(block.expand_bias + c);
    for (int i = 0; i < kWidth; ++i) bias += reading.most[i] * lanes(block.spread[i] + c);
    for (int cell = 1; cell <= rows_; ++cell) lanes(stage.hidden[cell] + c) = bias;
  }
  add_product<kHidden>(Strided<kWidth, 1>{reading.values[0]}, block.expand[0], stage.hidden[1], rows_,
                       kWidth);
  for (int cell = 1; cell <= cells_; ++cell) {
    for (int c = 0; c < kHidden; c += kLanes)
      lanes(stage.hidden[cell] + c) = clamped(lanes(stage.hidden[cell] + c), 0, kMostHidden);
    for (int c = 0; c < kWidth; c += kLanes) lanes(state_[cell - 1] + c) += lanes(block.project_bias + c);
  }
  mix<0>(block, input, stage.hidden, stage.mixed);
  mix<1>(block, input, stage.hidden, stage.mixed);
  mix<2>(block, input, stage.hidden, stage.mixed);
  add_product<kWidth>(Strided<kHidden, 1>{stage.mixed[0]}, block.project[0], state_[0], rows_, kHidden);
}

void FloatNetwork::forward_head(Outputs& outputs) {
  const model::Head& head = parameters_->head;
  Reading& reading = readings_[model::kBlocks];
  read_state(reading);
  for (int c = 0; c < kWidth; c += kLanes) {
    Lanes sum{};
    for (int cell = 0; cell < cells_; ++cell)
      sum += clamped(lanes(reading.values[cell] + c), 0, kMostReading);
    lanes(pooled_ + c) = lanes(reading.most + c);
    lanes(pooled_ + kWidth + c) = sum * model::kSumScale;
  }
  outputs.head = std::to_array(head.output_bias);
  for (int h = 0; h < model::kHeadWidth; h += kLanes) {
    Lanes sum = lanes(head.hidden_bias + h);
    for (int i = 0; i < model::kPooled; ++i) sum += pooled_[i] * lanes(head.hidden[i] + h);
    lanes(head_hidden_ + h) = sum > 0 ? sum : 0;
  }
  for (int h = 0; h < model::kHeadWidth; ++h) {
    for (int o = 0; o < model::kOutputs; ++o) outputs.head[o] += head_hidden_[h] * head.output[h][o];
  }
  for (int cell = 0; cell < cells_; ++cell) {
    for (const int channel : {0, 1})
      outputs.logits[cell][channel] = model::kLogitScale * state_[cell][channel];
  }
}

void FloatNetwork::backward(const model::Input& input, const Outputs& slopes, Parameters& gradient) {
  std::fill(state_slopes_[0], state_slopes_[rows_], 0.0F);
  backward_head(slopes, gradient.head);
  for (int number = model::kBlocks - 1; number >= 0; --number)
    backward_block(number, input, gradient.blocks[number]);
  for (const int row : input.graph_rows) add_rows(state_slopes_, cells_, gradient.table[row]);
  for (int cell = 0; cell < cells_; ++cell) {
    for (const int row : input.rows[cell]) {
      for (int c = 0; c < kWidth; c += kLanes)
        lanes(gradient.table[row] + c) += lanes(state_slopes_[cell] + c);
    }
  }
}

void FloatNetwork::backward_head(const Outputs& slopes, model::Head& gradient) {
  const model::Head& head = parameters_->head;
  const Reading& reading = readings_[model::kBlocks];
  float hidden_slopes[model::kHeadWidth] = {};
  for (int o = 0; o < model::kOutputs; ++o) gradient.output_bias[o] += slopes.head[o];
  for (int h = 0; h < model::kHeadWidth; ++h) {
    for (int o = 0; o < model::kOutputs; ++o) {
      gradient.output[h][o] += slopes.head[o] * head_hidden_[h];
      hidden_slopes[h] += head_hidden_[h] > 0 ? slopes.head[o] * head.output[h][o] : 0;
    }
    gradient.hidden_bias[h] += hidden_slopes[h];
  }
  float pooled_slopes[model::kPooled] = {};
  for (int i = 0; i < model::kPooled; ++i) {
    for (int h = 0; h < model::kHeadWidth; ++h) pooled_slopes[i] += hidden_slopes[h] * head.hidden[i][h];
    for (int h = 0; h < model::kHeadWidth; h += kLanes)
      lanes(gradient.hidden[i] + h) += pooled_[i] * lanes(hidden_slopes + h);
  }
  for (int cell = 0; cell < cells_; ++cell) {
    for (const int channel : {0, 1})
      state_slopes_[cell][channel] = model::kLogitScale * slopes.logits[cell][channel];
    for (int c = 0; c < kWidth; c += kLanes) {
      const Lanes slope = lanes(pooled_slopes + kWidth + c) * model::kSumScale;
      lanes(reading_slopes_[cell] + c) = lanes(reading.values[cell] + c) > 0 ? slope : 0;
    }
  }
  backward_reading(reading, pooled_slopes);
}

void FloatNetwork::backward_reading(const Reading& reading, const float* most_slopes) {
  for (int c = 0; c < kWidth; ++c) reading_slopes_[reading.where[c]][c] += most_slopes[c];
  for (int cell = 0; cell < cells_; ++cell) {
    for (int c = 0; c < kWidth; c += kLanes) {
      lanes(state_slopes_[cell] + c) += inside(lanes(reading_slopes_[cell] + c),
                                               lanes(reading.values[cell] + c), kLeastReading, kMostReading);
    }
  }
}

void FloatNetwork::backward_block(int number, const model::Input& input, FloatBlock& gradient) {
  const FloatBlock& block = parameters_->blocks[number];
  const Stage& stage = stages_[number];
  const Reading& reading = readings_[number];
  add_rows(state_slopes_, cells_, gradient.project_bias);
  add_product<kWidth>(Strided<1, kHidden>{stage.mixed[0]}, state_slopes_[0], gradient.project[0], kHidden,
                      cells_);
  std::fill(mixed_slopes_[0], mixed_slopes_[rows_ + 1], 0.0F);
  add_product<kHidden>(Strided<kWidth, 1>{state_slopes_[0]}, stage.project_transposed[0], mixed_slopes_[1],
                       rows_, kWidth);
  for (int cell = 0; cell < cells_; ++cell) {
    for (int c = 0; c < kHidden; c += kLanes) {
      Lanes& slope = lanes(mixed_slopes_[cell + 1] + c);
      slope = inside(slope, lanes(stage.mixed[cell] + c), 0, kMostMixed);
    }
  }
  add_rows(mixed_slopes_ + 1, cells_, gradient.mix_bias);
  unmix<0>(block, input, stage.hidden, mixed_slopes_, hidden_slopes_, gradient);
  unmix<1>(block, input, stage.hidden, mixed_slopes_, hidden_slopes_, gradient);
  unmix<2>(block, input, stage.hidden, mixed_slopes_, hidden_slopes_, gradient);

  add_product<kHidden>(Strided<1, kWidth>{reading.values[0]}, hidden_slopes_[0], gradient.expand[0], kWidth,
                       cells_);
  std::fill(reading_slopes_[0], reading_slopes_[rows_], 0.0F);
  add_product<kWidth>(Strided<kHidden, 1>{hidden_slopes_[0]}, stage.expand_transposed[0], reading_slopes_[0],
                      rows_, kHidden);
  float bias_slopes[kHidden] = {};
  float most_slopes[kWidth] = {};
  add_rows(hidden_slopes_, cells_, bias_slopes);
  for (int o = 0; o < kHidden; o += kLanes) {
    lanes(gradient.expand_bias + o) += lanes(bias_slopes + o);
    for (int i = 0; i < kWidth; ++i)
      lanes(gradient.spread[i] + o) += reading.most[i] * lanes(bias_slopes + o);
  }
  for (int c = 0; c < kWidth; c += kLanes) {
    for (int o = 0; o < kHidden; ++o)
      lanes(most_slopes + c) += bias_slopes[o] * lanes(stage.spread_transposed[o] + c);
  }
  backward_reading(reading, most_slopes);
}

}  // namespace twixt::train
