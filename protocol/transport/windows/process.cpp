#include "protocol/transport/process.hpp"

#include <boost/nowide/convert.hpp>
#include <fmt/format.h>

namespace outflank {
namespace {

/// A program splits its own command line. There a backslash escapes only in a run that leads to a quote.
/// Boost's own quoting does not know that, and drops an empty word.
std::string as_argument(std::string_view word) {
    if (!word.empty() && word.find_first_of(" \t\"") == std::string_view::npos) return std::string(word);
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char c : word) {
        if (c == '"') text.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        text += c;
    }
    return text.append(backslashes, '\\') + '"';
}

}  // namespace

Process::Process(const Launch& launch, bp::async_pipe& to_child, bp::async_pipe& from_child,
                 bp::async_pipe& errors) {
    std::string command_line = as_argument(launch.file.string());
    for (const std::string& word : launch.arguments) command_line += ' ' + as_argument(word);

    // Closing the job kills the process and whatever it has started, and so does our own end, however it
    // comes.
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    ::SetInformationJobObject(group_.native_handle(), JobObjectExtendedLimitInformation, &limits,
                              sizeof(limits));

    // It is held back until it is in the job, so that nothing it starts can escape. A console group of its
    // own keeps Ctrl-C from it.
    const auto hold_back = [&](auto& executor) {
        executor.exe = launch.file.c_str();
        executor.creation_flags |= CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP;
    };
    const auto let_go = [&](auto& executor) {
        ::AssignProcessToJobObject(group_.native_handle(), executor.proc_info.hProcess);
        ::ResumeThread(executor.proc_info.hThread);
    };
    child_ = bp::child(bp::cmd = boost::nowide::widen(command_line), bp::extend::on_setup(hold_back),
                       bp::extend::on_success(let_go), bp::start_dir = launch.folder.native(),
                       (bp::std_in < to_child), (bp::std_out > from_child), (bp::std_err > errors));
}

std::optional<std::string> Process::ending() {
    if (child_.running()) return std::nullopt;
    return fmt::format("exited with status {}", static_cast<DWORD>(child_.exit_code()));
}

/// The whole job counts, since the program may be a script that starts the real one.
Seconds Process::cpu_time() {
    constexpr double ticks_per_second = 1e7;
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION used{};
    ::QueryInformationJobObject(group_.native_handle(), JobObjectBasicAccountingInformation, &used,
                                sizeof(used), nullptr);
    return Seconds(static_cast<double>(used.TotalUserTime.QuadPart + used.TotalKernelTime.QuadPart) /
                   ticks_per_second);
}

}  // namespace outflank
