#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "tools/train/kernels/all.hpp"

/// What a build with CUDA adds. Each call waits until the GPU has finished, and throws if it failed.
namespace outflank::trainer::cuda {

/// Why no GPU can be used, or nothing if one can.
[[nodiscard]] std::optional<std::string> obstacle();

/// Zeroed memory that both the CPU and the GPU can use.
[[nodiscard]] std::shared_ptr<void> allocate(std::size_t bytes);

void run(std::size_t items, const Kernel& kernel);

/// A stable sort by row. `scratch` grows as needed, and can be used again.
struct Scratch {
    std::shared_ptr<void> memory;
    std::size_t bytes = 0;
};
void sort(std::span<const Selection> selections, std::size_t features, SortedSelections sorted,
          Scratch& scratch);

}  // namespace outflank::trainer::cuda
