#include "protocol/transport/interrupt.hpp"

#include <csignal>
#include <cstdlib>
#include <thread>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>

#include "engine/base/time.hpp"

namespace outflank {
namespace {

/// `timeout` and job schedulers signal a process and then its whole group, so one request can come twice.
constexpr Seconds echo_time{1};

}  // namespace

struct InterruptWatch::State {
    boost::asio::io_context events{1};
    boost::asio::signal_set signals{events, SIGINT, SIGTERM};
    Stopwatch since_first;
    std::jthread thread;

    void exit_on_next_signal() {
        signals.async_wait([this](boost::system::error_code error, int /*signal*/) {
            if (error) return;
            if (since_first.elapsed() > echo_time) std::_Exit(interrupted_status);
            exit_on_next_signal();
        });
    }
};

InterruptWatch::InterruptWatch(std::function<void()> on_interrupt) : state_(std::make_unique<State>()) {
    State& state = *state_;
    state.signals.async_wait(
        [&state, on_interrupt = std::move(on_interrupt)](boost::system::error_code error, int /*signal*/) {
            if (error) return;
            on_interrupt();
            state.since_first = {};
            state.exit_on_next_signal();
        });
    state.thread = std::jthread([&state] { state.events.run(); });
}

InterruptWatch::~InterruptWatch() {
    state_->events.stop();
}

}  // namespace outflank
