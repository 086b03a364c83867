#include "protocol/transport/windows/launch.hpp"

#include <mutex>
#include <system_error>

#include "engine/base/error.hpp"

namespace outflank {
namespace {

OwnedHandle inheritable_copy(HANDLE handle) {
    HANDLE copy = nullptr;
    ::DuplicateHandle(::GetCurrentProcess(), handle, ::GetCurrentProcess(), &copy, 0, TRUE,
                      DUPLICATE_SAME_ACCESS);
    return OwnedHandle(copy);
}

}  // namespace

Launched launch(Launch plan) {
    OwnedHandle job(::CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    ::SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof(limits));

    // A child gets every handle that is inheritable at the time, so they must exist for one child at a time.
    static std::mutex one_at_a_time;
    const std::scoped_lock lock(one_at_a_time);
    const OwnedHandle input = inheritable_copy(plan.input);
    const OwnedHandle output = inheritable_copy(plan.output);
    const OwnedHandle errors = inheritable_copy(plan.errors);
    STARTUPINFOW start{};
    start.cb = sizeof(start);
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = input.get();
    start.hStdOutput = output.get();
    start.hStdError = errors.get();

    // It is held back until it is in the job, so that nothing it starts can escape.
    PROCESS_INFORMATION started{};
    if (::CreateProcessW(plan.file.c_str(), plan.command_line.data(), nullptr, nullptr, TRUE,
                         plan.flags | CREATE_SUSPENDED, nullptr,
                         plan.folder.empty() ? nullptr : plan.folder.c_str(), &start, &started) == 0) {
        const auto cause = static_cast<int>(::GetLastError());
        throw Error("cannot start {}: {}", plan.file.string(), std::system_category().message(cause));
    }
    const OwnedHandle thread(started.hThread);
    ::AssignProcessToJobObject(job.get(), started.hProcess);
    ::ResumeThread(thread.get());
    return {.process = OwnedHandle(started.hProcess), .job = std::move(job)};
}

}  // namespace outflank
