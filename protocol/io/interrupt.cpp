#include "protocol/io/interrupt.hpp"

#include <csignal>
#include <cstdlib>
#include <thread>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>

namespace outflank {

struct InterruptWatch::State {
    boost::asio::io_context events{1};
    boost::asio::signal_set signals{events, SIGINT, SIGTERM};
    std::jthread thread;
};

InterruptWatch::InterruptWatch(std::function<void()> on_interrupt) : state_(std::make_unique<State>()) {
    State& state = *state_;
    state.signals.async_wait(
        [&state, on_interrupt = std::move(on_interrupt)](boost::system::error_code error, int /*signal*/) {
            if (error) return;
            on_interrupt();
            state.signals.async_wait([](boost::system::error_code again, int /*signal*/) {
                if (!again) std::_Exit(interrupted_status);
            });
        });
    state.thread = std::jthread([&state] { state.events.run(); });
}

InterruptWatch::~InterruptWatch() {
    state_->events.stop();
}

}  // namespace outflank
