#include "protocol/transport/process.hpp"

#include <array>
#include <csignal>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/cpu_time.hpp"

namespace outflank {
namespace {

namespace asio = boost::asio;
namespace fs = std::filesystem;

/// Close-on-exec from the start, so that a child which another thread starts meanwhile holds neither end.
void open_pipe(asio::readable_pipe& read_end, asio::writable_pipe& write_end) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
        throw Error("cannot make a pipe: {}", std::generic_category().message(errno));
    read_end.assign(ends[0]);
    write_end.assign(ends[1]);
}

/// Forks by hand: the clean-up depends on the child's group, its death signal, and on when it is reaped.
pid_t spawn(const Program& program, int input, int output) {
    const fs::path file = locate(program);
    std::vector<std::string> words = program.words;
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    const pid_t parent = ::getpid();
    const pid_t child = ::fork();
    if (child < 0) throw Error("cannot start {}: {}", file.string(), std::generic_category().message(errno));
    if (child > 0) {
        ::setpgid(child, child);
        return child;
    }
    // A group of its own keeps Ctrl-C from it, and lets us kill whatever it starts.
    ::setpgid(0, 0);
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGPIPE, SIG_DFL);
    const bool is_ready = ::getppid() == parent && ::dup2(input, STDIN_FILENO) >= 0 &&
                          ::dup2(output, STDOUT_FILENO) >= 0 &&
                          ::dup2(::open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO) >= 0 &&
                          (program.folder.empty() || ::chdir(program.folder.c_str()) == 0);
    if (is_ready) ::execv(file.c_str(), arguments.data());
    ::_exit(127);
}

}  // namespace

std::optional<fs::path> as_program(const fs::path& path) {
    std::error_code unreachable;
    const bool can_run = fs::is_regular_file(path, unreachable) && ::access(path.c_str(), X_OK) == 0;
    return can_run ? std::optional(path) : std::nullopt;
}

std::vector<fs::path> program_folders() {
    const char* path = std::getenv("PATH");
    const std::vector<std::string_view> names = split(path != nullptr ? path : "/usr/bin", ':');
    std::vector<fs::path> folders(names.begin(), names.end());
    // Debian keeps games out of root's PATH.
    folders.emplace_back("/usr/games");
    return folders;
}

Process::Process(const Program& program, asio::writable_pipe& to_child, asio::readable_pipe& from_child) {
    asio::readable_pipe childs_input(to_child.get_executor());
    asio::writable_pipe childs_output(from_child.get_executor());
    open_pipe(childs_input, to_child);
    open_pipe(from_child, childs_output);
    process_ = group_ =
        system::Handle{spawn(program, childs_input.native_handle(), childs_output.native_handle())};
}

Process::~Process() {
    // The child is not reaped before this, so its number cannot have passed to another process.
    ::kill(-static_cast<pid_t>(group_), SIGKILL);
    ::kill(static_cast<pid_t>(process_), SIGKILL);
    while (::waitpid(static_cast<pid_t>(process_), nullptr, 0) < 0 && errno == EINTR) {
    }
}

std::optional<std::string> Process::ending() const {
    siginfo_t end{};
    if (::waitid(P_PID, static_cast<id_t>(process_), &end, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        end.si_pid == 0)
        return std::nullopt;
    return fmt::format("{} {}", end.si_code == CLD_EXITED ? "exited with status" : "died of signal",
                       end.si_status);
}

Seconds Process::cpu_time() const {
    return process_cpu_time(static_cast<pid_t>(process_));
}

}  // namespace outflank
