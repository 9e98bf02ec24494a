// What native.py calls: the replay, and the steps of the network that follow the board, for which PyTorch has
// nothing quick on a processor. Each is the twin of a function in layers.py.
#include <cstring>

#include "solver/model/weights.hpp"
#include "tools/dev/train/replay.hpp"

namespace twixt::train {
namespace {

using model::kHidden;
using model::kWidth;

constexpr int kLanes = 16;
using Floats = float __attribute__((vector_size(4 * kLanes), aligned(4)));
using Words = std::uint32_t __attribute__((vector_size(4 * kLanes)));
using Short = std::uint16_t;  // a bfloat16
using Shorts = Short __attribute__((vector_size(2 * kLanes), aligned(2)));

constexpr float kLeastReading = -1.0F * model::kByteZero / model::kByteScale;
constexpr float kMostMixed = 1.0F * model::kMostByte / model::kByteScale;
constexpr float kMostHidden = 8;

Floats& at(float* values) { return *reinterpret_cast<Floats*>(values); }
Floats load(const float* values) { return *reinterpret_cast<const Floats*>(values); }
Floats load(const Short* values) {
  return __builtin_bit_cast(Floats, __builtin_convertvector(*reinterpret_cast<const Shorts*>(values), Words)
                                        << 16);
}
void store(Short* to, Floats values) {
  *reinterpret_cast<Shorts*>(to) =
      __builtin_convertvector((__builtin_bit_cast(Words, values) + 0x8000) >> 16, Shorts);
}

Floats larger(Floats a, Floats b) { return a > b ? a : b; }
Floats clamped(Floats values, float least, float most) {
  const Floats above = larger(values, Floats{} + least);
  return above < most ? above : Floats{} + most;
}
// `slopes`, where `values` were not clamped.
Floats passed(Floats slopes, Floats values, float least, float most) {
  const Floats above = values > least ? slopes : Floats{};
  return values < most ? above : Floats{};
}
// To the steps of a byte, by adding a number beside which finer ones are lost.
Floats rounded(Floats values) {
  constexpr float kLarge = 1.5F * (1 << 23) / model::kByteScale;
  return values + kLarge - kLarge;
}

// Calls `visit(example, first cell, end)`, and clears the cells of `out` that only fill the batch.
template <class Value, int Width>
void for_each_example(const Batch& batch, Value (*out)[Width], auto visit) {
  for (std::int64_t i = 0; i < batch.examples; ++i) visit(i, batch.starts[i], batch.starts[i + 1]);
  const std::int64_t end = batch.starts[batch.examples];
  std::memset(out + end, 0, (batch.cells - end) * sizeof *out);
}

// Calls `visit(first tap, number of taps, channel)` for each vector of channels, with constants for the first
// two.
void for_each_column(auto visit) {
  const auto group = [&]<int Group>(std::integral_constant<int, Group>) {
    for (int c = 0; c < kWidth; c += kLanes) {
      visit(std::integral_constant<int, model::kFirstTap[Group]>{},
            std::integral_constant<int, model::kFirstTap[Group + 1] - model::kFirstTap[Group]>{},
            Group * kWidth + c);
    }
  };
  group(std::integral_constant<int, 0>{});
  group(std::integral_constant<int, 1>{});
  group(std::integral_constant<int, 2>{});
}

// An example's rows are read by columns, which the processor does not foresee.
void fetch(std::int64_t first, std::int64_t end, const auto*... rows) {
  const auto each = [](const void* from, const void* to) {
    for (const auto* line = static_cast<const char*>(from); line < to; line += 64) __builtin_prefetch(line);
  };
  (each(rows + first, rows + end), ...);
}

// One vector of channels for each cell of an example, after a zero for missing taps.
struct alignas(64) Column {
  Floats cells[model::kMostCells + 1];
};

}  // namespace

extern "C" {

Replay* replay_new(std::size_t most_examples, std::uint64_t seed) { return new Replay(most_examples, seed); }
int replay_add(Replay* replay, const char* bytes, std::size_t size) {
  return static_cast<int>(replay->add({bytes, size}));
}
int replay_draw(Replay* replay, const Batch* batch) { return replay->draw(*batch); }

void look_up(const Batch* batch, const float (*table)[kWidth], float (*state)[kWidth]) {
  for_each_example(*batch, state, [&](std::int64_t /*example*/, std::int64_t first, std::int64_t end) {
    for (std::int64_t cell = first; cell < end; ++cell) {
      for (int c = 0; c < kWidth; c += kLanes) {
        Floats sum{};
        for (const int row : batch->rows[cell]) sum += load(table[row] + c);
        at(state[cell] + c) = sum;
      }
    }
  });
}

// Here and below, slopes that are summed over cells are added to what is there.
void look_up_back(const Batch* batch, const float (*d_state)[kWidth], float (*d_table)[kWidth]) {
  for (std::int64_t cell = 0; cell < batch->starts[batch->examples]; ++cell) {
    for (const int row : batch->rows[cell]) {
      for (int c = 0; c < kWidth; c += kLanes) at(d_table[row] + c) += load(d_state[cell] + c);
    }
  }
}

void settle(const Batch* batch, const float (*before)[kWidth], const Short (*change)[kWidth],
            float (*state)[kWidth], Short (*reading)[kWidth], float (*pooled)[model::kPooled]) {
  for_each_example(*batch, state, [](auto...) {});
  for_each_example(*batch, reading, [&](std::int64_t example, std::int64_t first, std::int64_t end) {
    for (int c = 0; c < kWidth; c += kLanes) {
      Floats most = Floats{} + kLeastReading;
      Floats sum{};
      for (std::int64_t cell = first; cell < end; ++cell) {
        at(state[cell] + c) = load(before[cell] + c) + load(change[cell] + c);
        const Floats read = rounded(clamped(at(state[cell] + c), kLeastReading, kLeastReading + kMostMixed));
        store(reading[cell] + c, read);
        most = larger(most, read);
        sum += larger(read, Floats{});
      }
      at(pooled[example] + c) = most;
      at(pooled[example] + kWidth + c) = sum * model::kSumScale;
    }
  });
}

void settle_back(const Batch* batch, const float (*state)[kWidth], const float (*d_state)[kWidth],
                 const Short (*d_reading)[kWidth], const float (*d_pooled)[model::kPooled],
                 float (*d_before)[kWidth], Short (*d_change)[kWidth]) {
  for_each_example(*batch, d_before, [](auto...) {});
  for_each_example(*batch, d_change, [&](std::int64_t example, std::int64_t first, std::int64_t end) {
    for (int c = 0; c < kWidth; c += kLanes) {
      Floats most = Floats{} + kLeastReading;
      for (std::int64_t cell = first; cell < end; ++cell) most = larger(most, load(state[cell] + c));
      Floats d_most = load(d_pooled[example] + c);  // goes to the first cell that has the maximum
      const Floats d_sum = load(d_pooled[example] + kWidth + c) * model::kSumScale;
      for (std::int64_t cell = first; cell < end; ++cell) {
        const Floats value = load(state[cell] + c);
        const Floats taken = value == most ? d_most : Floats{};
        d_most -= taken;
        const Floats d_read = load(d_reading[cell] + c) + taken + (value > 0 ? d_sum : Floats{});
        at(d_before[cell] + c) =
            load(d_state[cell] + c) + passed(d_read, value, kLeastReading, kLeastReading + kMostMixed);
        store(d_change[cell] + c, at(d_before[cell] + c));
      }
    }
  });
}

void mix(const Batch* batch, const Short (*sums)[kHidden], const float (*bias)[kHidden],
         const float (*taps)[kWidth], const float* mix_bias, Short (*mixed)[kHidden]) {
  Column hidden{};
  for_each_example(*batch, mixed, [&](std::int64_t example, std::int64_t first, std::int64_t end) {
    fetch(first, end, sums, mixed, batch->taps);
    for_each_column([&](auto first_tap, auto count, int c) {
      for (std::int64_t cell = first; cell < end; ++cell)
        hidden.cells[cell - first + 1] =
            clamped(load(sums[cell] + c) + load(bias[example] + c), 0, kMostHidden);
      Floats weights[count];
      for (int t = 0; t < count; ++t) weights[t] = load(taps[first_tap + t] + c % kWidth);
      for (std::int64_t cell = first; cell < end; ++cell) {
        Floats sum = load(mix_bias + c);
        for (int t = 0; t < count; ++t) sum += weights[t] * hidden.cells[batch->taps[cell][first_tap + t]];
        store(mixed[cell] + c, rounded(clamped(sum, 0, kMostMixed)));
      }
    });
  });
}

// Being neighbours is mutual, so slopes can be gathered, which is far faster than scattering them.
void mix_back(const Batch* batch, const Short (*sums)[kHidden], const float (*bias)[kHidden],
              const float (*taps)[kWidth], const Short (*mixed)[kHidden], const Short (*d_mixed)[kHidden],
              Short (*d_sums)[kHidden], float* d_rest) {
  float* d_taps = d_rest + (batch->examples + 1) * kHidden;  // after those of `bias` and `mix_bias`
  Column slopes{};
  for_each_example(*batch, d_sums, [&](std::int64_t example, std::int64_t first, std::int64_t end) {
    fetch(first, end, d_mixed, mixed, sums, d_sums, batch->taps);
    for_each_column([&](auto first_tap, auto count, int c) {
      Floats total{};
      for (std::int64_t cell = first; cell < end; ++cell)
        total += slopes.cells[cell - first + 1] =
            passed(load(d_mixed[cell] + c), load(mixed[cell] + c), 0, kMostMixed);
      at(d_rest + batch->examples * kHidden + c) += total;
      Floats weights[count];
      Floats d_weights[count]{};
      for (int t = 0; t < count; ++t) weights[t] = load(taps[first_tap + t] + c % kWidth);
      total = Floats{};
      for (std::int64_t cell = first; cell < end; ++cell) {
        const Floats hidden = clamped(load(sums[cell] + c) + load(bias[example] + c), 0, kMostHidden);
        Floats sum{};
        for (int t = 0; t < count; ++t) {
          const Floats slope = slopes.cells[batch->taps[cell][model::kOppositeTap[first_tap + t]]];
          sum += weights[t] * slope;
          d_weights[t] += hidden * slope;
        }
        sum = passed(sum, hidden, 0, kMostHidden);
        store(d_sums[cell] + c, sum);
        total += sum;
      }
      at(d_rest + example * kHidden + c) += total;
      for (int t = 0; t < count; ++t) at(d_taps + (first_tap + t) * kWidth + c % kWidth) += d_weights[t];
    });
  });
}

}  // extern "C"

}  // namespace twixt::train
