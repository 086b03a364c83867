#include "protocol/transport/process.hpp"

#include <array>
#include <charconv>
#include <csignal>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/platform/posix/children.hpp"

namespace outflank {
namespace {

/// Only Linux can kill our child when we die, and even it spares what the child has started. So a shell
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
        system::die_with_parent();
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

Seconds Process::cpu_time() {
    return system::group_cpu_time(child_.id());
}

}  // namespace outflank
