#include "protocol/transport/child_process.hpp"

#include <array>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/records/line_reader.hpp"
#include "protocol/transport/process.hpp"

namespace outflank {

namespace asio = boost::asio;
namespace fs = std::filesystem;

fs::path locate(const Program& program) {
    if (!program.folder.empty() && !fs::is_directory(program.folder))
        throw Error("{} is not a folder", program.folder.string());
    const fs::path name = program.words.at(0);
    const bool is_path = name.has_parent_path();
    std::vector<fs::path> folders;
    if (is_path || !program.folder.empty()) folders.push_back(program.folder);
    if (!is_path) {
        std::ranges::copy(boost::this_process::path(), std::back_inserter(folders));
        // There may be no PATH at all, and Debian keeps games out of root's.
        folders.insert(folders.end(), {"/usr/bin", "/usr/games"});
    }
    if (const fs::path file = bp::search_path(name, folders); !file.empty()) return fs::absolute(file);
    throw Error("cannot run {}: there is no such program", (is_path ? program.folder / name : name).string());
}

struct ChildProcess::State {
    asio::io_context events{1};
    bp::async_pipe to_child{events};
    bp::async_pipe from_child{events};
    bp::async_pipe errors{events};
    std::string received;
    std::array<char, 4096> error_buffer{};
    std::string error_line;
    ErrorListener on_error_line;
    std::stop_token stop;
    std::optional<Process> process;

    /// One read of stderr is always under way, so that a full pipe cannot hold up the answer that we wait
    /// for.
    void read_errors() {
        errors.async_read_some(asio::buffer(error_buffer),
                               [this](boost::system::error_code error, std::size_t size) {
                                   for (const char c : std::string_view(error_buffer.data(), size)) {
                                       if (c != '\n') error_line += c;
                                       if (c == '\n' || error_line.size() == error_buffer.size())
                                           end_error_line();
                                   }
                                   if (error) return end_error_line();
                                   read_errors();
                               });
    }

    void end_error_line() {
        if (on_error_line && !trim(error_line).empty()) on_error_line(error_line);
        error_line.clear();
    }

    /// Takes what is waiting on stderr, but no more than a pipe can hold, since it may never stop coming.
    void drain_errors() {
        constexpr int most_reads = 32;
        events.restart();
        for (int reads = 0; reads < most_reads && events.poll_one() > 0;) ++reads;
    }

    /// Runs the operation that `start(handler)` begins, until it ends, the deadline passes, or we are
    /// stopped.
    template <class Start>
    Status await(Deadline deadline, Start start) {
        std::optional<boost::system::error_code> result;
        events.restart();
        start([&](boost::system::error_code error, std::size_t /*bytes*/) { result = error; });
        {
            const std::stop_callback wake(stop, [this] { events.stop(); });
            const auto end = std::chrono::time_point_cast<std::chrono::nanoseconds>(deadline);
            while (!result && events.run_one_until(end) > 0) {
            }
        }
        // An operation that is between two of its steps misses a cancellation, so that is repeated.
        while (!result) {
            if (to_child.is_open()) to_child.cancel();
            from_child.cancel();
            events.restart();
            events.run_one();
        }
        if (stop.stop_requested()) return Status::stopped;
        if (result == asio::error::operation_aborted) return Status::timed_out;
        if (result == asio::error::not_found) return Status::too_long;
        return result.value().failed() ? Status::closed : Status::ok;
    }
};

ChildProcess::ChildProcess(const Program& program, std::stop_token stop, ErrorListener on_error_line) {
    const Process::Launch launch{.file = locate(program),
                                 .arguments = {program.words.begin() + 1, program.words.end()},
                                 .folder = program.folder.empty() ? "." : program.folder};
    // Boost's pipes can be inherited until their own child has started, so no other may start meanwhile.
    static std::mutex one_at_a_time;
    const std::scoped_lock lock(one_at_a_time);
    try {
        state_ = std::make_unique<State>();
        state_->stop = std::move(stop);
        state_->on_error_line = std::move(on_error_line);
        state_->process.emplace(launch, state_->to_child, state_->from_child, state_->errors);
        state_->read_errors();
    } catch (const std::system_error& error) {
        throw Error("cannot start {}: {}", launch.file.string(), error.code().message());
    }
}

ChildProcess::~ChildProcess() = default;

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
        const std::optional<std::string> ending = state_->process->ending();
        state_->drain_errors();
        if (ending) return *ending;
    }
    return "closed its output";
}

Seconds ChildProcess::cpu_time() const {
    return state_->process->cpu_time();
}

}  // namespace outflank
