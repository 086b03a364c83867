#pragma once

#include <cstddef>
#include <functional>

namespace outflank {

constexpr int most_threads = 1024;

/// Returns how many cores this process may use, under its CPU affinity and its container's limit. Each system
/// has its own version, in engine/platform.
[[nodiscard]] int core_count();

/// Calls `job(item, thread)` for every item below `items`, on up to `threads` threads numbered from 0.
/// After an exception no further item starts, and the first exception reaches the caller.
void parallel_for(std::size_t items, int threads, const std::function<void(std::size_t, int)>& job);

}  // namespace outflank
