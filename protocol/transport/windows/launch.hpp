#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include "protocol/transport/boost_process.hpp"

namespace outflank {

/// Starts `file` in `job`, with Boost's `properties`. Closing the job kills the process and whatever it has
/// started, and so does our own end, however it comes.
template <class... Properties>
bp::child launch_in(bp::group& job, const std::filesystem::path& file, const std::wstring& command_line,
                    DWORD flags, Properties&&... properties) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    ::SetInformationJobObject(job.native_handle(), JobObjectExtendedLimitInformation, &limits,
                              sizeof(limits));

    // It is held back until it is in the job, so that nothing it starts can escape.
    const auto hold_back = [&](auto& executor) {
        executor.exe = file.c_str();
        executor.creation_flags |= flags | CREATE_SUSPENDED;
    };
    const auto let_go = [&](auto& executor) {
        ::AssignProcessToJobObject(job.native_handle(), executor.proc_info.hProcess);
        ::ResumeThread(executor.proc_info.hThread);
    };
    return bp::child(bp::cmd = command_line, bp::extend::on_setup(hold_back), bp::extend::on_success(let_go),
                     std::forward<Properties>(properties)...);
}

}  // namespace outflank
