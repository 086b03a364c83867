#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

#include "engine/query/job.hpp"

/// Many queries at once. `hint`, `solve`, `analyze`, JSON requests, the server and Python's batches all run
/// here.
namespace outflank {

/// How the jobs of a batch share the threads. Those that run side by side always get equal parts of the hash.
enum class ThreadUse : std::uint8_t {
    divided,      ///< Jobs run side by side. If there are fewer jobs than threads, each gets several threads.
    one_on_each,  ///< Jobs run side by side on one thread each, which makes their answers repeatable.
    all_on_each,  ///< Jobs run one after another.
};

/// What each job gets, if `jobs` of them share `whole`.
[[nodiscard]] Resources resources_per_job(const Resources& whole, std::size_t jobs, ThreadUse use);

/// What the runner lends to a task while the task runs.
struct BatchWorker {
    Searcher& searcher;
    const Resources& share;
    std::stop_source& stop_source;
    std::stop_token stop = stop_source.get_token();

    /// A task calls this before it sends its answer, so that `cancel` no longer counts the task.
    void mark_answered() const { stop_source.request_stop(); }

    /// Runs the job with this worker's threads, hash and stop token, in place of any others.
    [[nodiscard]] Answer run(AnalysisJob job, SearchCallbacks callbacks = {}) const;
};

/// The runner calls exactly one of a task's two functions, on any thread. Neither may throw.
struct BatchTask {
    Resources share;  ///< A task with several threads takes the place of that many workers.
    std::function<void(const BatchWorker&)> work{};
    std::function<void(std::string_view reason)> on_refusal{};  ///< For a full queue, or after `shut_down`.
    int priority = 0;                                           ///< A higher one leaves the queue first.
    std::uint64_t owner = 0;  ///< `cancel` finds a task by its owner and name.
    std::string name{};
};

/// The reason for refusing a task after `shut_down`.
constexpr std::string_view shutting_down = "the engine is shutting down";

struct BatchLimits {
    std::size_t most_waiting = SIZE_MAX;
    bool waits_for_room = false;         ///< If false, a task that finds the queue full is refused.
    std::optional<Seconds> most_time{};  ///< A task that has run for this long is stopped.
};

/// A queue of tasks, and the workers that run them. Any thread may call any method.
class BatchRunner {
public:
    struct Load {
        std::size_t waiting;
        std::size_t running;
        int workers;
    };

    explicit BatchRunner(int workers, BatchLimits limits = {});

    /// Has a worker for each of the searchers, which may already have their tables.
    explicit BatchRunner(std::list<Searcher> searchers, BatchLimits limits = {});

    BatchRunner(const BatchRunner&) = delete;
    BatchRunner& operator=(const BatchRunner&) = delete;
    ~BatchRunner();

    void submit(BatchTask task);

    /// Calls `work` for each item below `count`, side by side, and then `publish` for one item at a time, in
    /// order. It returns when all are published. A stop, or an exception from either function, shuts the
    /// runner down: items that have not started are dropped, and the exception is rethrown here.
    void run_in_order(std::size_t count, const Resources& share,
                      const std::function<void(std::size_t, const BatchWorker&)>& work,
                      const std::function<void(std::size_t)>& publish, const std::stop_token& stop = {});

    /// Stops the owner's tasks of that name, or all of the owner's tasks, and returns how many had not been
    /// stopped before. A task that is still waiting runs at once, already stopped, so that it gives an answer
    /// without waiting for a worker.
    std::size_t cancel(std::uint64_t owner, std::optional<std::string_view> name = std::nullopt);

    /// Stops the running tasks, and refuses the waiting ones and all later ones.
    void shut_down();

    /// Shuts the runner down, and hands over its searchers with their tables.
    [[nodiscard]] std::list<Searcher> release_searchers();

    void wait_until_idle();
    [[nodiscard]] Load load() const;

private:
    struct Entry {
        BatchTask task;
        std::stop_source stop{};
        Stopwatch running_time{};
    };
    using Entries = std::list<Entry>;
    using Lock = std::unique_lock<std::mutex>;

    void serve_waiting(const std::stop_token& dismissed);
    void serve_cancelled(const std::stop_token& dismissed);
    void enforce_time_limit(const std::stop_token& dismissed, Seconds most_time);
    void run_first_of(Entries& queue, Searcher& searcher, Lock& lock);

    int workers_;
    BatchLimits limits_;

    mutable std::mutex mutex_;
    std::condition_variable_any has_waiting_;
    std::condition_variable_any has_cancelled_;
    std::condition_variable load_changed_;
    Entries waiting_;
    Entries cancelled_;
    Entries running_;
    std::list<Searcher> free_searchers_;  ///< One for each free worker. The most recently used is the first.
    bool is_shut_down_ = false;
    std::vector<std::jthread>
        threads_;  ///< Declared last, so that they end before the members that they use.
};

}  // namespace outflank
