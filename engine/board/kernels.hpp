#pragma once

/// A *kernel* is code that has a version for each vector instruction set. This header says which instruction
/// set the current translation unit is for, and keeps the code for different sets apart.
///
/// Most units are compiled once, for the compiler's own target: the *baseline*. The search is compiled as a
/// unit of its own for each set that the program can choose at run time (cmake/kernels.cmake). Those units
/// get no -m flag, because the linker might then pick their AVX copy of a standard template for the whole
/// program. Instead, only marked code uses the wider instructions, and its symbols have the set's name:
///
/// - OUTFLANK_BEGIN_KERNELS and OUTFLANK_END_KERNELS take the place of `namespace outflank { }`. No #include
///   may come between them.
/// - OUTFLANK_KERNEL marks a single function, such as a member of a class that all units share.
///
/// Kernels test OUTFLANK_AVX2 and OUTFLANK_AVX512, and not the compiler's macros, which give the baseline.
/// They pass no vector by value to unmarked code, which has another calling convention for vectors.

#define OUTFLANK_AVX2_FEATURES "avx2,bmi,bmi2,lzcnt,popcnt"

// Processors from Ice Lake and Zen 4 on have all of these. Earlier ones slow down for such wide vectors.
#define OUTFLANK_AVX512_FEATURES \
    "avx512bw,avx512cd,avx512dq,avx512vl,avx512vbmi,avx512vbmi2,avx512vpopcntdq,avx512vnni"

#if defined(OUTFLANK_FOR_AVX512) ||                                                                      \
    (defined(__AVX512BW__) && defined(__AVX512CD__) && defined(__AVX512DQ__) && defined(__AVX512VL__) && \
     defined(__AVX512VBMI__) && defined(__AVX512VBMI2__) && defined(__AVX512VPOPCNTDQ__) &&              \
     defined(__AVX512VNNI__) && defined(__BMI2__))
#define OUTFLANK_AVX512
#endif

#if defined(OUTFLANK_AVX512) || defined(OUTFLANK_FOR_AVX2) || defined(__AVX2__)
#define OUTFLANK_AVX2
#endif

#ifdef OUTFLANK_FOR_AVX512
#define OUTFLANK_SET for_avx512
#define OUTFLANK_FEATURES OUTFLANK_AVX2_FEATURES "," OUTFLANK_AVX512_FEATURES
#define OUTFLANK_KERNEL [[gnu::abi_tag("for_avx512"), gnu::target(OUTFLANK_FEATURES)]]
#elif defined(OUTFLANK_FOR_AVX2)
#define OUTFLANK_SET for_avx2
#define OUTFLANK_FEATURES OUTFLANK_AVX2_FEATURES
#define OUTFLANK_KERNEL [[gnu::abi_tag("for_avx2"), gnu::target(OUTFLANK_FEATURES)]]
#elif defined(OUTFLANK_FOR_BASELINE)
#define OUTFLANK_SET for_baseline
#define OUTFLANK_KERNEL [[gnu::abi_tag("for_baseline")]]
#else
#define OUTFLANK_SET outside_search
#define OUTFLANK_KERNEL
#endif

// The second macro is there so that macros in the argument are expanded before it is quoted.
#define OUTFLANK_PRAGMA(...) OUTFLANK_QUOTED_PRAGMA(__VA_ARGS__)
#define OUTFLANK_QUOTED_PRAGMA(...) _Pragma(#__VA_ARGS__)

#ifndef OUTFLANK_FEATURES
#define OUTFLANK_PUSH_TARGET
#define OUTFLANK_POP_TARGET
#elif defined(__clang__)
#define OUTFLANK_PUSH_TARGET \
    OUTFLANK_PRAGMA(clang attribute push(__attribute__((target(OUTFLANK_FEATURES))), apply_to = function))
#define OUTFLANK_POP_TARGET OUTFLANK_PRAGMA(clang attribute pop)
#else
#define OUTFLANK_PUSH_TARGET OUTFLANK_PRAGMA(GCC push_options) OUTFLANK_PRAGMA(GCC target(OUTFLANK_FEATURES))
#define OUTFLANK_POP_TARGET OUTFLANK_PRAGMA(GCC pop_options)
#endif

// The pragmas come last, because GCC 16 drops whatever follows a target pragma in the same macro.
// clang-format off
#define OUTFLANK_BEGIN_KERNELS namespace outflank { inline namespace OUTFLANK_SET { OUTFLANK_PUSH_TARGET
#define OUTFLANK_END_KERNELS } } OUTFLANK_POP_TARGET
// clang-format on

OUTFLANK_BEGIN_KERNELS

/// std::bit_cast for vectors, which must not be passed to the standard library by value.
template <class To>
[[gnu::always_inline]] inline To vector_cast(const auto& from) {
    return __builtin_bit_cast(To, from);
}

OUTFLANK_END_KERNELS
