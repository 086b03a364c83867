#pragma once

#include <functional>
#include <memory>

namespace outflank {

/// The exit status after Ctrl-C, as shells report it.
constexpr int interrupted_status = 130;

/// While this object exists, SIGINT (Ctrl-C) or SIGTERM calls `on_interrupt` on another thread, and the
/// program goes on. Another signal, a second or more later, ends it at once.
class InterruptWatch {
public:
    explicit InterruptWatch(std::function<void()> on_interrupt);
    InterruptWatch(const InterruptWatch&) = delete;
    InterruptWatch& operator=(const InterruptWatch&) = delete;
    ~InterruptWatch();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace outflank
