#include "engine/search/kernel_set.hpp"

#include <cstdlib>
#include <string>
#include <utility>

#ifdef OUTFLANK_HAS_AVX_SETS
#include <cpuid.h>
#endif

#include "engine/base/error.hpp"

namespace outflank {

// iterative_deepening.cpp defines these.
// clang-format off
inline namespace for_baseline { extern const KernelSet kernel_set; }
inline namespace for_avx2 { extern const KernelSet kernel_set; }
inline namespace for_avx512 { extern const KernelSet kernel_set; }
// clang-format on

namespace {

#ifdef OUTFLANK_HAS_AVX_SETS
/// Whether the processor has all of OUTFLANK_AVX2_FEATURES.
bool can_run_avx2() {
    // Older versions of Clang cannot ask for LZCNT by name.
    unsigned unused = 0;
    unsigned features = 0;
    __get_cpuid(0x80000001, &unused, &unused, &features, &unused);
    return (features & bit_LZCNT) != 0 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

/// Whether it also has all of OUTFLANK_AVX512_FEATURES.
bool can_run_avx512() {
    return can_run_avx2() && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
           __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512vnni");
}
#endif

KernelSet choose_kernels() {
    const char* const wanted = std::getenv("OUTFLANK_KERNELS");
    std::string names;
    for (const KernelSet& set : usable_kernel_sets()) {
        if (wanted == nullptr || *wanted == '\0' || set.name == wanted) return set;
        names += fmt::format("{}{}", names.empty() ? "" : ", ", set.name);
    }
    throw Error("OUTFLANK_KERNELS is '{}', but on this processor this build has only: {}", wanted, names);
}

}  // namespace

std::vector<KernelSet> usable_kernel_sets() {
    std::vector<KernelSet> sets;
#ifdef OUTFLANK_HAS_AVX_SETS
    if (can_run_avx512()) sets.push_back(for_avx512::kernel_set);
    if (can_run_avx2()) sets.push_back(for_avx2::kernel_set);
#endif
    sets.push_back(for_baseline::kernel_set);
    return sets;
}

const KernelSet& chosen_kernels() {
    static const KernelSet chosen = choose_kernels();
    return chosen;
}

Search::Search(std::shared_ptr<const Weights> weights, SearchResources resources)
    : implementation_(chosen_kernels().make_search(std::move(weights), resources)) {}

}  // namespace outflank
