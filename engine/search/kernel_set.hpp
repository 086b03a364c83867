#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "engine/search/search.hpp"

namespace outflank {

/// The entry points of the code that is compiled once for each instruction set (engine/board/kernels.hpp).
/// All sets give the same results, and visit the same nodes.
struct KernelSet {
    std::string_view name;  ///< `avx512`, `avx2`, `neon`, `wasm` or `portable`. It ends in a zero byte.
    std::unique_ptr<Search::Implementation> (*make_search)(std::shared_ptr<const Weights>, SearchResources);
    std::uint64_t (*perft)(Board, int depth);
    void (*static_scores)(const Weights&, std::span<const Board>, std::span<float> discs);
};

/// The sets that this build has and this processor can run, with the fastest first.
[[nodiscard]] std::vector<KernelSet> usable_kernel_sets();

/// The set that every `Search` uses: the one that the environment variable OUTFLANK_KERNELS names, or else
/// the fastest. Throws an Error if the variable names no usable set.
[[nodiscard]] const KernelSet& chosen_kernels();

}  // namespace outflank
