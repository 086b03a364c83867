#pragma once

#include "engine/base/time.hpp"

namespace outflank {

/// Returns the processor time that the calling thread has used so far.
[[nodiscard]] Seconds thread_cpu_time();

/// Returns the processor time that all threads have used so far, to a hundredth of a second.
[[nodiscard]] Seconds process_cpu_time();

}  // namespace outflank
