#include "protocol/transport/process.hpp"

#include <array>
#include <charconv>
#include <csignal>
#include <ctime>
#include <fstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/base/text.hpp"
#include "engine/base/values.hpp"

namespace outflank {
namespace {

/// A process that has gone meanwhile counts for nothing.
Seconds own_cpu_time(pid_t process) {
    clockid_t clock{};
    timespec used{};
    if (::clock_getcpuclockid(process, &clock) == 0) ::clock_gettime(clock, &used);
    return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

/// These are the children that it has waited for. The kernel gives their time only in ticks.
Seconds cpu_time_of_past_children(const std::filesystem::path& folder) {
    std::string status;
    std::getline(std::ifstream(folder / "stat"), status, '\0');
    // The program's name may hold anything, so the fields are counted from the bracket that ends it.
    const std::vector<std::string_view> fields =
        split(std::string_view(status).substr(status.rfind(')') + 1), ' ');
    constexpr std::size_t user = 14;
    constexpr std::size_t system = 15;
    if (fields.size() <= system) return Seconds{0};
    const std::int64_t ticks = to_integer(fields[user]).value_or(0) + to_integer(fields[system]).value_or(0);
    return Seconds(static_cast<double>(ticks) / static_cast<double>(::sysconf(_SC_CLK_TCK)));
}

/// The kernel can kill our child when we die, but not the programs that the child has started. So a shell
/// reads the number of the child's process group from `lifeline`, and kills that group when the pipe ends.
/// The shell has a group of its own, so that a signal to our group spares it.
bp::child start_watchdog(bp::pipe& lifeline) {
    const std::vector<std::string> arguments{
        "-c", R"(read -r group || exit; read -r _; kill -s KILL -- "-$group")"};
    // A system without a shell has no scripts to watch.
    std::error_code no_shell;
    return bp::child(bp::exe = "/bin/sh", bp::args = arguments, (bp::std_in < lifeline),
                     (bp::std_out > bp::null), (bp::std_err > bp::null), no_shell,
                     bp::extend::on_exec_setup([](auto& /*executor*/) { ::setpgid(0, 0); }));
}

/// The child calls this between fork and exec, where it must not allocate.
void write_own_number(int descriptor) {
    std::array<char, 24> line{};
    char* const end = std::to_chars(line.data(), &line.back(), ::getpid()).ptr;
    *end = '\n';
    [[maybe_unused]] const ssize_t written =
        ::write(descriptor, line.data(), static_cast<std::size_t>(end + 1 - line.data()));
}

}  // namespace

Process::Process(const Launch& launch, bp::async_pipe& to_child, bp::async_pipe& from_child,
                 bp::async_pipe& errors) {
    // No other child may hold an end of these pipes, or their readers would never see the end of the input.
    for (const int end : {to_child.native_source(), to_child.native_sink(), from_child.native_source(),
                          from_child.native_sink(), errors.native_source(), errors.native_sink(),
                          lifeline_.native_source(), lifeline_.native_sink()})
        ::fcntl(end, F_SETFD, FD_CLOEXEC);
    watchdog_ = start_watchdog(lifeline_);
    const auto tie_to_parent = [parent = ::getpid(), lifeline = lifeline_.native_sink()](auto& /*executor*/) {
        std::signal(SIGPIPE, SIG_IGN);
        write_own_number(lifeline);
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (::getppid() != parent) ::_exit(EXIT_FAILURE);
        std::signal(SIGPIPE, SIG_DFL);
    };
    // A group of its own keeps Ctrl-C from it, and lets us kill whatever it starts.
    child_ =
        bp::child(bp::exe = launch.file.native(), bp::args = launch.arguments,
                  bp::start_dir = launch.folder.native(), (bp::std_in < to_child), (bp::std_out > from_child),
                  (bp::std_err > errors), group_, bp::extend::on_exec_setup(tie_to_parent));
}

/// Boost would reap the child, and then its CPU time would be lost.
std::optional<std::string> Process::ending() {
    siginfo_t end{};
    if (::waitid(P_PID, static_cast<id_t>(child_.id()), &end, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        end.si_pid == 0)
        return std::nullopt;
    return fmt::format("{} {}", end.si_code == CLD_EXITED ? "exited with status" : "died of signal",
                       end.si_status);
}

/// The whole group counts, since the program may be a script that starts the real one. No call lists a group.
Seconds Process::cpu_time() {
    Seconds used = own_cpu_time(child_.id());
    std::error_code unreadable;
    for (std::filesystem::directory_iterator entry("/proc", unreadable), end; entry != end;
         entry.increment(unreadable)) {
        const std::optional<std::int64_t> number = to_integer(entry->path().filename().native());
        const auto process = static_cast<pid_t>(number.value_or(0));
        if (!number || ::getpgid(process) != child_.id()) continue;
        if (process != child_.id()) used += own_cpu_time(process);
        used += cpu_time_of_past_children(entry->path());
    }
    return used;
}

}  // namespace outflank
