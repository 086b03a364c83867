#pragma once

#include <cstdint>
#include <cstring>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#if defined(__wasm_simd128__) || defined(__SSE2__) || defined(__aarch64__)
#define OUTFLANK_SIMD128

/// Vectors of 128 bits, and those operations on them that the compiler's own operators lack.
namespace outflank::simd128 {

using Shorts = std::int16_t __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));
using WrappingInts = std::uint32_t __attribute__((vector_size(16)));

template <class Vector>
Vector load(const void* values) {
    Vector vector;
    std::memcpy(&vector, values, sizeof vector);
    return vector;
}

// - widened: eight unsigned bytes from memory.
// - pair_products: the products of all lanes, added in neighbouring pairs.
// - saturated_sum, narrowed: what does not fit becomes the nearest number that does.
// - rounded_square: the square of a lane that is not negative, with 15 bits rounded away.
#ifdef __wasm_simd128__

inline Shorts widened(const std::uint8_t* bytes) {
    return reinterpret_cast<Shorts>(wasm_u16x8_load8x8(bytes));
}
inline WrappingInts pair_products(Shorts a, Shorts b) {
    return reinterpret_cast<WrappingInts>(
        wasm_i32x4_dot_i16x8(reinterpret_cast<v128_t>(a), reinterpret_cast<v128_t>(b)));
}
inline Shorts saturated_sum(Shorts a, Shorts b) {
    return reinterpret_cast<Shorts>(
        wasm_i16x8_add_sat(reinterpret_cast<v128_t>(a), reinterpret_cast<v128_t>(b)));
}
inline Shorts narrowed(Ints low, Ints high) {
    return reinterpret_cast<Shorts>(wasm_i16x8_narrow_i32x4(low, high));
}
inline Shorts rounded_square(Shorts a) {
    return reinterpret_cast<Shorts>(
        wasm_i16x8_q15mulr_sat(reinterpret_cast<v128_t>(a), reinterpret_cast<v128_t>(a)));
}

#elif defined(__SSE2__)

inline Shorts widened(const std::uint8_t* bytes) {
    return reinterpret_cast<Shorts>(
        _mm_unpacklo_epi8(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(bytes)), __m128i{}));
}
inline WrappingInts pair_products(Shorts a, Shorts b) {
    return reinterpret_cast<WrappingInts>(
        _mm_madd_epi16(reinterpret_cast<__m128i>(a), reinterpret_cast<__m128i>(b)));
}
inline Shorts saturated_sum(Shorts a, Shorts b) {
    return reinterpret_cast<Shorts>(
        _mm_adds_epi16(reinterpret_cast<__m128i>(a), reinterpret_cast<__m128i>(b)));
}
inline Shorts narrowed(Ints low, Ints high) {
    return reinterpret_cast<Shorts>(
        _mm_packs_epi32(reinterpret_cast<__m128i>(low), reinterpret_cast<__m128i>(high)));
}
inline Shorts rounded_square(Shorts a) {
    // SSE2 has no rounding multiplication. This keeps one bit too many, and an average with 0 rounds it away.
    const auto lanes = reinterpret_cast<__m128i>(a);
    const auto doubled = _mm_slli_epi16(lanes, 1);
    return reinterpret_cast<Shorts>(_mm_avg_epu16(_mm_mulhi_epu16(doubled, doubled), __m128i{}));
}

#else

inline Shorts widened(const std::uint8_t* bytes) {
    return vreinterpretq_s16_u16(vmovl_u8(vld1_u8(bytes)));
}
inline WrappingInts pair_products(Shorts a, Shorts b) {
    return vreinterpretq_u32_s32(
        vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b)));
}
inline Shorts saturated_sum(Shorts a, Shorts b) {
    return vqaddq_s16(a, b);
}
inline Shorts narrowed(Ints low, Ints high) {
    return vqmovn_high_s32(vqmovn_s32(low), high);
}
inline Shorts rounded_square(Shorts a) {
    return vqrdmulhq_s16(a, a);
}

#endif

}  // namespace outflank::simd128

#endif
