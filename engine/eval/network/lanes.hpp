#pragma once

#include <cstdint>
#include <cstring>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#elif defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#include "engine/board/moves_avx512.hpp"

/// The vectors of each vector unit, with the two operations that the compiler's own operators lack:
///
/// - add_products: multiplies 16-bit lanes, and adds each two neighbouring products to a 32-bit lane.
/// - rounded_square: the square of a lane that is not negative, with 15 bits rounded away.
OUTFLANK_BEGIN_KERNELS

#if defined(__wasm_simd128__) || defined(__SSE2__) || defined(__aarch64__)
#define OUTFLANK_SIMD128

struct Lanes128 {
    using Shorts = std::int16_t __attribute__((vector_size(16)));
    using WrappingShorts = std::uint16_t __attribute__((vector_size(16)));
    using Ints = std::int32_t __attribute__((vector_size(16)));
    using WrappingInts = std::uint32_t __attribute__((vector_size(16)));

#ifdef __wasm_simd128__
    static void add_products(WrappingInts& sums, Shorts a, Shorts b) {
        sums += reinterpret_cast<WrappingInts>(
            wasm_i32x4_dot_i16x8(reinterpret_cast<v128_t>(a), reinterpret_cast<v128_t>(b)));
    }
    static Shorts rounded_square(Shorts a) {
        return reinterpret_cast<Shorts>(
            wasm_i16x8_q15mulr_sat(reinterpret_cast<v128_t>(a), reinterpret_cast<v128_t>(a)));
    }
#elif defined(__SSE2__)
    static void add_products(WrappingInts& sums, Shorts a, Shorts b) {
        sums += reinterpret_cast<WrappingInts>(
            _mm_madd_epi16(reinterpret_cast<__m128i>(a), reinterpret_cast<__m128i>(b)));
    }
    static Shorts rounded_square(Shorts a) {
        // SSE2 has no rounding multiplication. This keeps one bit too many, and an average with 0 rounds it
        // away.
        const auto doubled = _mm_slli_epi16(reinterpret_cast<__m128i>(a), 1);
        return reinterpret_cast<Shorts>(_mm_avg_epu16(_mm_mulhi_epu16(doubled, doubled), __m128i{}));
    }
#else
    static void add_products(WrappingInts& sums, Shorts a, Shorts b) {
        sums += vreinterpretq_u32_s32(
            vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b)));
    }
    static Shorts rounded_square(Shorts a) {
        return vqrdmulhq_s16(a, a);
    }
#endif
};

#endif

#ifdef OUTFLANK_AVX2

struct Lanes256 {
    using Shorts = std::int16_t __attribute__((vector_size(32)));
    using WrappingShorts = std::uint16_t __attribute__((vector_size(32)));
    using Ints = std::int32_t __attribute__((vector_size(32)));
    using WrappingInts = std::uint32_t __attribute__((vector_size(32)));

    static void add_products(WrappingInts& sums, Shorts a, Shorts b) {
        sums += reinterpret_cast<WrappingInts>(
            _mm256_madd_epi16(reinterpret_cast<__m256i>(a), reinterpret_cast<__m256i>(b)));
    }
    static Shorts rounded_square(Shorts a) {
        return reinterpret_cast<Shorts>(
            _mm256_mulhrs_epi16(reinterpret_cast<__m256i>(a), reinterpret_cast<__m256i>(a)));
    }
};

#endif

#ifdef OUTFLANK_AVX512

struct Lanes512 {
    using Shorts = std::int16_t __attribute__((vector_size(64)));
    using WrappingShorts = std::uint16_t __attribute__((vector_size(64)));
    using Ints = std::int32_t __attribute__((vector_size(64)));
    using WrappingInts = std::uint32_t __attribute__((vector_size(64)));

    static void add_products(WrappingInts& sums, Shorts a, Shorts b) {
        sums = reinterpret_cast<WrappingInts>(
            _mm512_dpwssd_epi32(avx512::raw(sums), avx512::raw(a), avx512::raw(b)));
    }
    static Shorts rounded_square(Shorts a) {
        return reinterpret_cast<Shorts>(_mm512_mulhrs_epi16(avx512::raw(a), avx512::raw(a)));
    }
};

#endif

/// Keeps a running sum in its register. Without this GCC reorders the additions, and spills every row to the
/// stack.
[[gnu::always_inline]] inline void pin_in_register([[maybe_unused]] auto& vector) {
#if defined(__SSE2__) && !defined(__clang__)
    asm("" : "+v"(vector));
#elif defined(__aarch64__) && !defined(__clang__)
    asm("" : "+w"(vector));
#endif
}

OUTFLANK_END_KERNELS
