#pragma once

#include "engine/base/time.hpp"

namespace outflank {

/// Processor time used so far by the calling thread.
[[nodiscard]] Seconds thread_cpu_time();

/// Processor time used so far by every thread of a process, by default this one. It is 0 if there is none.
[[nodiscard]] Seconds process_cpu_time(int process = 0);

}  // namespace outflank
