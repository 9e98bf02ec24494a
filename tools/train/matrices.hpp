// Small matrix products, written so that the sums stay in registers.
#pragma once

namespace twixt::train {

inline constexpr int kLanes = 16;
using Lanes = float __attribute__((vector_size(kLanes * sizeof(float)), aligned(sizeof(float)), may_alias));

inline Lanes& lanes(float* at) { return *reinterpret_cast<Lanes*>(at); }
inline const Lanes& lanes(const float* at) { return *reinterpret_cast<const Lanes*>(at); }

// A matrix whose element (row, k) is at[row * RowStep + k * InnerStep], so that it may be a transpose.
template <int RowStep, int InnerStep>
struct Strided {
  const float* at;
};

// c[rows][Columns] += a[rows][inner] * b[inner][Columns]. `rows` is a multiple of 8.
template <int Columns, int RowStep, int InnerStep>
void add_product(Strided<RowStep, InnerStep> a, const float* b, float* c, int rows, int inner) {
  constexpr int kVectors = Columns / kLanes;
  constexpr int kRows = kVectors > 2 ? 4 : 8;
  for (int row = 0; row < rows; row += kRows, a.at += kRows * RowStep, c += kRows * Columns) {
    Lanes sums[kRows * kVectors];
#pragma GCC unroll 32
    for (int n = 0; n < kRows * kVectors; ++n) sums[n] = lanes(c + n * kLanes);
    for (int k = 0; k < inner; ++k) {
#pragma GCC unroll 32
      for (int v = 0; v < kVectors; ++v) {
        Lanes part = lanes(b + k * Columns + v * kLanes);
#ifdef __AVX512F__
        asm("" : "+v"(part));  // or GCC loads it again for each row
#endif
#pragma GCC unroll 32
        for (int r = 0; r < kRows; ++r) sums[r * kVectors + v] += a.at[r * RowStep + k * InnerStep] * part;
      }
    }
#pragma GCC unroll 32
    for (int n = 0; n < kRows * kVectors; ++n) lanes(c + n * kLanes) = sums[n];
  }
}

template <int Rows, int Columns>
void transpose(const float (&from)[Rows][Columns], float (&to)[Columns][Rows]) {
  for (int row = 0; row < Rows; ++row) {
    for (int column = 0; column < Columns; ++column) to[column][row] = from[row][column];
  }
}

}  // namespace twixt::train
