#include "protocol/transport/process.hpp"

#include <csignal>
#include <ctime>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace outflank {

Process::Process(const Launch& launch, bp::async_pipe& to_child, bp::async_pipe& from_child) {
    // A later child must not hold our ends, or this one would never see the end of its input.
    for (const int end : {to_child.native_sink(), from_child.native_source()})
        ::fcntl(end, F_SETFD, FD_CLOEXEC);
    const auto tie_to_parent = [parent = ::getpid()](auto& /*executor*/) {
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (::getppid() != parent) ::_exit(EXIT_FAILURE);
        std::signal(SIGPIPE, SIG_DFL);
    };
    // A group of its own keeps Ctrl-C from it, and lets us kill whatever it starts.
    child_ =
        bp::child(bp::exe = launch.file.native(), bp::args = launch.arguments,
                  bp::start_dir = launch.folder.native(), (bp::std_in < to_child), (bp::std_out > from_child),
                  (bp::std_err > bp::null), group_, bp::extend::on_exec_setup(tie_to_parent));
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
    clockid_t clock{};
    timespec used{};
    if (::clock_getcpuclockid(child_.id(), &clock) == 0) ::clock_gettime(clock, &used);
    return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

}  // namespace outflank
