#pragma once

#include <condition_variable>
#include <cstddef>
#include <list>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

namespace outflank {

/// The searches in progress on one engine of a library. Unlike the tasks of a BatchRunner, each runs on a
/// thread that its caller supplies. This class only says when each may start, and cancels them.
class CallQueue {
public:
    struct Call {
        std::stop_source stop{};
        int priority = 0;              ///< A higher one starts first.
        const void* caller = nullptr;  ///< `cancel` finds a call by its caller and name.
        std::string name{};
    };

private:
    struct Entry {
        Call call;
        bool is_waiting = true;
        bool has_worker = false;
    };

public:
    /// A call's place in the queue, which it keeps for as long as this lives.
    class Ticket {
    public:
        Ticket(CallQueue& queue, Call call);
        Ticket(const Ticket&) = delete;
        Ticket& operator=(const Ticket&) = delete;
        ~Ticket();

        /// Returns when the call may start. A stopped call starts at once, because it takes no time.
        void wait_for_turn();

    private:
        CallQueue& queue_;
        std::list<Entry>::iterator entry_;
    };

    /// At most `workers` calls run at once. Without that limit, no call waits.
    explicit CallQueue(std::optional<int> workers) : free_workers_(workers) {}

    /// Stops the caller's calls of that name, or all of the caller's calls, and returns how many had not
    /// been stopped before.
    std::size_t cancel(const void* caller, std::optional<std::string_view> name = std::nullopt);

private:
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::optional<int> free_workers_;
    std::list<Entry> entries_;  ///< By falling priority, and then by arrival.
};

}  // namespace outflank
