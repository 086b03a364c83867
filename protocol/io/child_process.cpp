#include "protocol/io/child_process.hpp"

#include <array>
#include <csignal>
#include <optional>
#include <thread>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/readable_pipe.hpp>
#include <boost/asio/writable_pipe.hpp>
#include <boost/asio/write.hpp>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/line_reader.hpp"
#include "engine/platform/cpu_time.hpp"

namespace outflank {
namespace {

namespace asio = boost::asio;
namespace fs = std::filesystem;

bool is_program(const fs::path& path) {
    std::error_code unreachable;
    return fs::is_regular_file(path, unreachable) && ::access(path.c_str(), X_OK) == 0;
}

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

fs::path locate(const Program& program) {
    if (!program.folder.empty() && !fs::is_directory(program.folder))
        throw Error("{} is not a folder", program.folder.string());
    const std::string& name = program.words.at(0);
    const bool is_path = name.find('/') != std::string::npos;
    if ((is_path || !program.folder.empty()) && is_program(program.folder / name))
        return fs::absolute(program.folder / name);
    // Debian keeps games out of root's PATH.
    const char* path = std::getenv("PATH");
    const std::string folders = fmt::format("{}:/usr/games", path != nullptr ? path : "/usr/bin");
    for (const std::string_view folder : split(folders, ':')) {
        if (!is_path && is_program(fs::path(folder) / name)) return fs::absolute(fs::path(folder) / name);
    }
    throw Error("cannot run {}: there is no such program",
                (is_path ? program.folder / name : fs::path(name)).string());
}

struct ChildProcess::State {
    asio::io_context events{1};
    asio::writable_pipe to_child{events};
    asio::readable_pipe from_child{events};
    std::string received;
    std::stop_token stop;
    pid_t id = 0;

    /// Runs the operation that `start(handler)` begins, until it ends, the deadline passes, or we are
    /// stopped.
    template <class Start>
    Status await(Deadline deadline, Start start) {
        std::optional<boost::system::error_code> result;
        events.restart();
        start([&](boost::system::error_code error, std::size_t /*bytes*/) { result = error; });
        {
            const std::stop_callback wake(stop, [this] { events.stop(); });
            events.run_until(std::chrono::time_point_cast<std::chrono::nanoseconds>(deadline));
        }
        if (!result) {
            to_child.cancel();
            from_child.cancel();
            events.restart();
            events.run();
        }
        if (stop.stop_requested()) return Status::stopped;
        if (result == asio::error::operation_aborted) return Status::timed_out;
        if (result == asio::error::not_found) return Status::too_long;
        return result.value().failed() ? Status::closed : Status::ok;
    }
};

ChildProcess::ChildProcess(const Program& program, std::stop_token stop) : state_(std::make_unique<State>()) {
    asio::readable_pipe childs_input(state_->events);
    asio::writable_pipe childs_output(state_->events);
    open_pipe(childs_input, state_->to_child);
    open_pipe(state_->from_child, childs_output);
    state_->stop = std::move(stop);
    state_->id = spawn(program, childs_input.native_handle(), childs_output.native_handle());
}

ChildProcess::~ChildProcess() {
    // The child is not reaped before this, so its number cannot have passed to another process.
    ::kill(-state_->id, SIGKILL);
    ::kill(state_->id, SIGKILL);
    while (::waitpid(state_->id, nullptr, 0) < 0 && errno == EINTR) {
    }
}

ChildProcess::Status ChildProcess::write(std::string_view text, Deadline deadline) {
    return state_->await(deadline,
                         [&](auto done) { asio::async_write(state_->to_child, asio::buffer(text), done); });
}

ChildProcess::Status ChildProcess::read_line(std::string& line, Deadline deadline) {
    std::string& received = state_->received;
    if (received.find('\n') == std::string::npos) {
        const Status status = state_->await(deadline, [&](auto done) {
            asio::async_read_until(state_->from_child, asio::dynamic_buffer(received, longest_line), '\n',
                                   done);
        });
        if (status != Status::ok) return status;
    }
    const std::size_t end = received.find('\n');
    line = trim(std::string_view(received).substr(0, end));
    received.erase(0, end + 1);
    return Status::ok;
}

std::string ChildProcess::finish() {
    constexpr Seconds patience{0.5};
    boost::system::error_code already_closed;
    state_->to_child.close(already_closed);
    for (const Stopwatch waited; waited.elapsed() < patience;
         std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
        siginfo_t ending{};
        if (::waitid(P_PID, static_cast<id_t>(state_->id), &ending, WEXITED | WNOHANG | WNOWAIT) != 0 ||
            ending.si_pid == 0)
            continue;
        return fmt::format(
            fmt::runtime(ending.si_code == CLD_EXITED ? "exited with status {}" : "died of signal {}"),
            ending.si_status);
    }
    return "closed its output";
}

Seconds ChildProcess::cpu_time() const {
    return process_cpu_time(state_->id);
}

}  // namespace outflank
