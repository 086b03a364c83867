#include <algorithm>
#include <bit>
#include <thread>

#include <windows.h>

#include "engine/base/parallel.hpp"

namespace outflank {

int core_count() {
    auto cores = static_cast<int>(std::thread::hardware_concurrency());
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    // The masks cover one group of 64 processors, so they count only if they show a restriction.
    if (::GetProcessAffinityMask(::GetCurrentProcess(), &allowed, &present) != 0 && allowed != present)
        cores = std::popcount(allowed);
    return std::clamp(cores, 1, most_threads);
}

}  // namespace outflank
