#include <algorithm>
#include <thread>

#include "engine/base/parallel.hpp"

namespace outflank {

int core_count() {
    return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, most_threads);
}

}  // namespace outflank
