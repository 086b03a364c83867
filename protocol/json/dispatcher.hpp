#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

#include "protocol/json/request.hpp"

namespace outflank {

struct DispatchRules {
    std::size_t most_waiting = 0;

    /// Whether a request that finds the queue full waits for room. Otherwise it is refused as busy.
    bool waits_for_room = false;

    /// If there is one, a search is cut short after so long, and no request may ask for more time, threads
    /// or memory than the host has.
    std::optional<Seconds> most_time{};
};

/// Runs the requests of any number of callers side by side, on as many workers as the `threads` setting says.
/// Each worker has an equal share of `hash`. Every method may be called from any thread.
class Dispatcher {
public:
    /// Tells callers apart, so that none can cancel another's requests.
    using CallerId = std::uint64_t;

    /// Gets any partial replies and then exactly one last one, on any thread. It must not throw.
    using Deliver = std::function<void(JsonReply reply)>;

    struct Load {
        std::size_t waiting;
        std::size_t running;
    };

    Dispatcher(const Settings& settings, const FilePolicy& files, DispatchRules rules);
    Dispatcher(const Dispatcher&) = delete;
    Dispatcher& operator=(const Dispatcher&) = delete;
    // NOLINTNEXTLINE(bugprone-exception-escape): a refusal is built from objects, which always merge.
    ~Dispatcher() { shut_down(); }

    /// What needs no search is answered before this returns.
    void submit(CallerId caller, const JsonRequest& request, Deliver deliver);

    /// Cuts short a caller's requests with this id, or all of them, and returns whether there were any.
    bool cancel(CallerId caller, std::optional<std::string_view> id = std::nullopt);

    /// Cuts short what is running, and refuses as busy what is waiting and whatever comes later.
    void shut_down();

    void wait_until_idle();
    [[nodiscard]] Load load() const;
    [[nodiscard]] int workers() const { return workers_; }

private:
    using Instant = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

    struct Job {
        CallerId caller;
        std::string id;
        AnalysisJob query;
        bool wants_progress;
        Deliver deliver;
        std::stop_source stop{};
        Instant start{};
    };
    using Jobs = std::list<Job>;

    void enqueue(Job job);
    void work(const std::stop_token& dismissed);
    void work_on_cancelled(const std::stop_token& dismissed);
    void run_first_of(Jobs& queue, const AnalysisEngine& oracle, std::unique_lock<std::mutex>& lock);
    void watch_the_time(const std::stop_token& dismissed);
    [[nodiscard]] int threads_for(const Job& job) const;

    DispatchRules rules_;
    int workers_;
    AnalysisEngine oracle_;

    /// A request that is cancelled while it waits is answered at once, on a thread and a tiny table apart.
    AnalysisEngine hurried_oracle_{{}, {}};

    mutable std::mutex mutex_;
    std::condition_variable_any has_work_;
    std::condition_variable_any has_cancelled_;
    std::condition_variable_any has_room_;
    Jobs waiting_;
    Jobs cancelled_;
    Jobs running_;
    int free_threads_;
    bool is_shut_down_ = false;
    std::vector<std::jthread> threads_;  ///< They come last, and so end before anything that they use.
};

}  // namespace outflank
