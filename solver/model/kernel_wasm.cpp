// For browsers. tools/explorer/web compiles it with and without relaxed SIMD.
#include <wasm_simd128.h>

#include "solver/model/simd_kernel.hpp"

namespace twixt::model {
namespace {

// The operations that kernel_avx2.cpp describes, half as wide.
struct Wasm {
  using Vector = v128_t;
  static constexpr int kRows = 1;

  static Vector load(const void* from) { return wasm_v128_load(from); }
  static void store(void* to, Vector v) { wasm_v128_store(to, v); }
  static Vector all(std::int16_t value) { return wasm_i16x8_splat(value); }
  static Vector add(Vector a, Vector b) { return wasm_i16x8_add_sat(a, b); }
  static Vector shift(Vector v, int bits) { return wasm_i16x8_shr(v, bits); }
  static Vector positive(Vector v) { return wasm_i16x8_max(v, all(0)); }

#ifdef __wasm_relaxed_simd__
  // Both are exact here: no hidden value is negative, and no byte is above 127.
  static Vector scale(Vector a, Vector b) { return wasm_i16x8_relaxed_q15mulr(a, b); }
  static Vector add_products(Vector sums, const std::uint8_t* four, Vector weights) {
    return wasm_i32x4_relaxed_dot_i8x16_i7x16_add(weights, wasm_v128_load32_splat(four), sums);
  }
#else
  static Vector scale(Vector a, Vector b) { return wasm_i16x8_q15mulr_sat(a, b); }
  static Vector add_products(Vector sums, const std::uint8_t* four, Vector weights) {
    const Vector bytes = wasm_v128_load32_splat(four);
    const Vector even =
        wasm_i32x4_dot_i16x8(shift(wasm_i16x8_shl(weights, 8), 8), wasm_v128_and(bytes, all(255)));
    const Vector odd = wasm_i32x4_dot_i16x8(shift(weights, 8), shift(bytes, 8));
    return wasm_i32x4_add(sums, wasm_i32x4_add(even, odd));
  }
#endif

  static Vector narrow(Vector low, Vector high, int bits) {
    return wasm_i16x8_narrow_i32x4(wasm_i32x4_shr(low, bits), wasm_i32x4_shr(high, bits));
  }

  static void store_bytes(std::uint8_t* to, Vector v) {
    wasm_v128_store64_lane(to, wasm_i8x16_narrow_i16x8(positive(v), all(0)), 0);
  }

  static void store_maxima(std::uint8_t* to, const std::uint8_t (*rows)[kWidth], int count) {
    for (int first = 0; first < kWidth; first += sizeof(Vector)) {
      Vector most = all(0);
      for (int row = 0; row < count; ++row) most = wasm_u8x16_max(most, load(rows[row] + first));
      store(to + first, most);
    }
  }
};

}  // namespace

void run_wasm(const Weights& weights, const Input& input, int stage, Activations& activations) {
  SimdKernel<Wasm>(input, activations).run(weights, stage);
}

}  // namespace twixt::model
