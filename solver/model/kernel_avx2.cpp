#include <immintrin.h>

#include "solver/model/simd_kernel.hpp"

namespace twixt::model {
namespace {

// Lanes are 16 bits wide and sums saturate, except where a comment says otherwise.
struct Avx2 {
  using Vector = __m256i;
  static constexpr int kRows = 2;

  static Vector load(const void* from) { return _mm256_loadu_si256(static_cast<const Vector*>(from)); }
  static void store(void* to, Vector v) { _mm256_storeu_si256(static_cast<Vector*>(to), v); }
  static Vector all(std::int16_t value) { return _mm256_set1_epi16(value); }
  static Vector add(Vector a, Vector b) { return _mm256_adds_epi16(a, b); }
  static Vector scale(Vector a, Vector b) { return _mm256_mulhrs_epi16(a, b); }
  static Vector shift(Vector v, int bits) { return _mm256_srai_epi16(v, bits); }
  static Vector positive(Vector v) { return _mm256_max_epi16(v, all(0)); }

  // Each 32-bit sum gains the products of the same four bytes with its own four weights.
  static Vector add_products(Vector sums, const std::uint8_t* four, Vector weights) {
    const Vector bytes = _mm256_broadcastd_epi32(_mm_loadu_si32(four));
    return _mm256_add_epi32(sums, _mm256_madd_epi16(_mm256_maddubs_epi16(bytes, weights), all(1)));
  }

  // From 32-bit lanes, shifted right first.
  static Vector narrow(Vector low, Vector high, int bits) {
    return in_order(_mm256_packs_epi32(_mm256_srai_epi32(low, bits), _mm256_srai_epi32(high, bits)));
  }

  // Each lane clamped to 0 to 127.
  static void store_bytes(std::uint8_t* to, Vector v) {
    const Vector bytes = in_order(_mm256_packs_epi16(positive(v), all(0)));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(to), _mm256_castsi256_si128(bytes));
  }

  static void store_maxima(std::uint8_t* to, const std::uint8_t (*rows)[kWidth], int count) {
    Vector most = all(0);
    for (int row = 0; row < count; ++row) most = _mm256_max_epu8(most, load(rows[row]));
    store(to, most);
  }

  // Packing works on each half of a vector apart.
  static Vector in_order(Vector packed) { return _mm256_permute4x64_epi64(packed, 0b11'01'10'00); }
};

}  // namespace

void run_avx2(const Weights& weights, const Input& input, int stage, Activations& activations) {
  SimdKernel<Avx2>(input, activations).run(weights, stage);
}

}  // namespace twixt::model
