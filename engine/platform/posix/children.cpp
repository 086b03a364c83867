#include "engine/platform/posix/children.hpp"

#include <ctime>

#include <unistd.h>

namespace outflank::system {

Seconds cpu_time_of([[maybe_unused]] pid_t process) {
    timespec used{};
#if defined(_POSIX_CPUTIME) && _POSIX_CPUTIME >= 0
    if (clockid_t clock{}; ::clock_getcpuclockid(process, &clock) == 0) ::clock_gettime(clock, &used);
#endif
    return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

}  // namespace outflank::system
