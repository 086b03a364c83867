#include "engine/platform/cpu_time.hpp"

#include <ctime>

namespace outflank {
namespace {

Seconds read_clock(clockid_t clock) {
    timespec now{};
    ::clock_gettime(clock, &now);
    return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

}  // namespace

Seconds thread_cpu_time() {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

Seconds process_cpu_time(int process) {
    clockid_t clock{};
    return ::clock_getcpuclockid(process, &clock) == 0 ? read_clock(clock) : Seconds{0};
}

}  // namespace outflank
