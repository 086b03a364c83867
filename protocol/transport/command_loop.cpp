#include "protocol/transport/command_loop.hpp"

#include <atomic>
#include <exception>
#include <thread>
#include <utility>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include "engine/base/text.hpp"
#include "protocol/transport/console.hpp"

namespace outflank {
namespace {

namespace asio = boost::asio;

/// Past this much unanswered input the reader waits, so that a flood cannot use up the memory.
constexpr std::size_t most_waiting_bytes = std::size_t{8} << 20;

std::size_t footprint(const TextLine& line) {
    constexpr std::size_t overhead = 256;
    return line.text.size() + overhead;
}

/// What the reading thread shares. That thread can outlive the loop, blocked on input that never comes.
struct Inbox {
    asio::io_context events{1};
    std::atomic<std::size_t> waiting_bytes = 0;
    std::atomic<int> files_owed =
        0;  ///< How many of the commands that are not yet answered may write a file.
};

/// Lines arrive on the thread that runs the io_context. One worker runs them.
class CommandLoop {
public:
    explicit CommandLoop(const LoopHooks& hooks) : hooks_(hooks) {}

    void run(LineSource input) {
        const auto busy = asio::make_work_guard(inbox_->events);
        if (hooks_.ends_with_output)
            exit_when_output_closes([inbox = inbox_] { return inbox->files_owed > 0; });
        if (!hooks_.first_line.empty()) {
            const TextLine line{.text = hooks_.first_line};
            inbox_->waiting_bytes += footprint(line);
            receive(line);
        }
        // Asio cannot watch every kind of stdin, so a thread blocks on it and posts what it gets.
        std::thread(read_lines, std::move(input), inbox_, this).detach();
        try {
            inbox_->events.run();
        } catch (...) {
            wind_up();
            throw;
        }
        wind_up();
    }

private:
    static void read_lines(const LineSource& input, const std::shared_ptr<Inbox>& inbox, CommandLoop* loop) {
        std::exception_ptr failure;
        try {
            while (std::optional<TextLine> line = input()) {
                std::size_t waiting = inbox->waiting_bytes += footprint(*line);
                asio::post(inbox->events, [loop, line = std::move(*line)] { loop->receive(line); });
                for (; waiting > most_waiting_bytes; waiting = inbox->waiting_bytes)
                    inbox->waiting_bytes.wait(waiting);
            }
        } catch (...) {
            failure = std::current_exception();
        }
        asio::post(inbox->events, [loop, failure] { loop->end_input(failure); });
    }

    void receive(const TextLine& line) {
        hooks_.on_input(line.text);
        if (!dialect_ && (hooks_.is_dialect_known || !trim(line.text).empty()))
            dialect_ = hooks_.choose_dialect(line.text);
        const Dialect::Arrival arrival = dialect_ ? dialect_->on_arrival(line.text) : Dialect::Arrival::waits;
        if (arrival == Dialect::Arrival::answered) return release(line);
        if (arrival == Dialect::Arrival::interrupts) std::exchange(searches_, {}).request_stop();
        std::exchange(idleness_, {}).request_stop();
        // The file stops being pending when the command reports it saved, or else when the command ends.
        const auto owes_file =
            std::make_shared<std::atomic<bool>>(dialect_ && dialect_->may_write_file(line.text));
        if (*owes_file) ++inbox_->files_owed;
        const auto settle = [this, owes_file] {
            if (owes_file->exchange(false)) --inbox_->files_owed;
        };
        enqueue([this, line, settle, dialect = dialect_.get(), stop = searches_.get_token(),
                 idle = idleness_.get_token()] {
            if (dialect != nullptr) dialect->on_file_safe = settle;
            if (dialect != nullptr && dialect->execute(line, stop) == Dialect::Next::quit)
                return finish(nullptr);
            settle();
            release(line);
            if (dialect != nullptr && !idle.stop_requested()) dialect->on_idle(idle);
            if (!idle.stop_requested()) hooks_.on_idle(idle);
        });
    }

    void release(const TextLine& line) {
        inbox_->waiting_bytes -= footprint(line);
        inbox_->waiting_bytes.notify_one();
    }

    void end_input(const std::exception_ptr& failure) {
        idleness_.request_stop();
        enqueue([this, failure, dialect = dialect_.get()] {
            if (dialect != nullptr) dialect->finish();
            finish(failure);
        });
    }

    template <class Job>
    void enqueue(Job job) {
        asio::post(worker_, [this, job = std::move(job)] {
            try {
                if (!finished_) job();
            } catch (...) {
                finish(std::current_exception());
            }
        });
    }

    /// The worker calls this to end the loop. Whatever is still queued is dropped.
    void finish(const std::exception_ptr& failure) {
        finished_ = true;
        asio::post(inbox_->events, [this, failure] {
            inbox_->events.stop();
            if (failure) std::rethrow_exception(failure);
        });
    }

    void wind_up() {
        searches_.request_stop();
        idleness_.request_stop();
        worker_.stop();
        worker_.join();
    }

    const LoopHooks& hooks_;
    std::shared_ptr<Inbox> inbox_ = std::make_shared<Inbox>();
    std::unique_ptr<Dialect> dialect_;
    std::stop_source searches_;  ///< It is shared by the commands since the last interrupt.
    std::stop_source idleness_;
    bool finished_ = false;
    asio::thread_pool worker_{1};
};

}  // namespace

LineSource lines_of_file(std::shared_ptr<File> file) {
    LineReader reader(*file);
    return [file = std::move(file), reader = std::move(reader)]() mutable { return reader.next(); };
}

void run_command_loop(LineSource input, const LoopHooks& hooks) {
    CommandLoop(hooks).run(std::move(input));
}

}  // namespace outflank
