#include <algorithm>
#include <array>
#include <thread>

#include <sched.h>

#include "engine/base/parallel.hpp"
#include "engine/platform/linux/cgroup.hpp"

namespace outflank {

int core_count() {
    auto cores = static_cast<int>(std::thread::hardware_concurrency());
    // One set holds 1,024 processors, and Linux allows eight times as many.
    std::array<cpu_set_t, 8> allowed{};
    if (::sched_getaffinity(0, sizeof(allowed), allowed.data()) == 0)
        cores = CPU_COUNT_S(sizeof(allowed), allowed.data());
    static const int quota = system::cgroup_core_limit().value_or(most_threads);
    return std::clamp(cores, 1, quota);
}

}  // namespace outflank
