#include "engine/platform/cpu_time.hpp"

#include <windows.h>

namespace outflank {
namespace {

Seconds as_seconds(FILETIME time) {
    constexpr double ticks_per_second = 1e7;
    return Seconds(static_cast<double>(std::uint64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime) /
                   ticks_per_second);
}

Seconds read_times(decltype(::GetProcessTimes)* get_times, HANDLE subject) {
    FILETIME started{};
    FILETIME ended{};
    FILETIME in_kernel{};
    FILETIME in_user_code{};
    get_times(subject, &started, &ended, &in_kernel, &in_user_code);
    return as_seconds(in_kernel) + as_seconds(in_user_code);
}

}  // namespace

Seconds thread_cpu_time() {
    return read_times(::GetThreadTimes, ::GetCurrentThread());
}

Seconds process_cpu_time(int process) {
    HANDLE opened = ::OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE,
                                  process == 0 ? ::GetCurrentProcessId() : static_cast<DWORD>(process));
    if (opened == nullptr) return Seconds{0};
    const Seconds time = read_times(::GetProcessTimes, opened);
    ::CloseHandle(opened);
    return time;
}

}  // namespace outflank
