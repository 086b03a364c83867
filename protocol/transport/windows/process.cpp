#include "protocol/transport/process.hpp"

#include <boost/nowide/convert.hpp>
#include <fmt/format.h>

#include "protocol/transport/windows/launch.hpp"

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
    // A console group of its own keeps Ctrl-C from it.
    child_ = launch_in(group_, launch.file, boost::nowide::widen(command_line), CREATE_NEW_PROCESS_GROUP,
                       bp::start_dir = launch.folder.native(), (bp::std_in < to_child),
                       (bp::std_out > from_child), (bp::std_err > errors));
}

std::optional<std::string> Process::ending() {
    if (child_.running()) return std::nullopt;
    return fmt::format("exited with status {}", static_cast<DWORD>(child_.exit_code()));
}

/// The whole job counts, since a program may hand its work over to another, as ours does.
Seconds Process::cpu_time() {
    constexpr double ticks_per_second = 1e7;
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION used{};
    ::QueryInformationJobObject(group_.native_handle(), JobObjectBasicAccountingInformation, &used,
                                sizeof(used), nullptr);
    return Seconds(static_cast<double>(used.TotalUserTime.QuadPart + used.TotalKernelTime.QuadPart) /
                   ticks_per_second);
}

}  // namespace outflank
