#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <vector>

#include "engine/base/time.hpp"
#include "engine/search/history.hpp"
#include "engine/search/near_end.hpp"
#include "engine/search/ranking.hpp"
#include "engine/search/score_cache.hpp"

/// The threads of a search, by Young Brothers Wait: once a node's first move has failed to cut, the node
/// becomes a *split point* for its other moves. An idle thread joins the largest open split point.
OUTFLANK_BEGIN_KERNELS

class ThreadPool;
class Worker;

/// Searches one move of a split point, and says whether that has made the others needless.
using SplitTask = std::function<bool(Worker&, std::size_t)>;

/// Every node below reads `cut`, so a split point shares no cache line with its owner's stack.
struct alignas(64) SplitPoint {
    const SplitPoint* parent;
    const SplitTask& task;
    std::size_t task_count;
    int size;  ///< Grows with the work that a task holds.
    std::atomic<std::size_t> next_task = 0;
    std::atomic<int> helpers = 0;
    std::atomic<bool> cut = false;

    /// Whether this split point, or one above it, has been cut.
    [[nodiscard]] bool is_needless() const {
        for (const SplitPoint* split = this; split != nullptr; split = split->parent) {
            if (split->cut.load(std::memory_order_relaxed)) return true;
        }
        return false;
    }
};

/// What one thread keeps to itself.
class alignas(64) Worker {
public:
    explicit Worker(ThreadPool& pool) : pool_(pool) {}

    std::uint64_t nodes = 0;
    History history;
    NearEndSolver near_end;
    ScoreCache scores;
    RankingCache rankings;

    /// Whether the search in hand is no longer wanted. Once true it stays true, so a caller that gets
    /// false knows that the results it has just received are whole.
    [[nodiscard]] bool must_stop();

    [[nodiscard]] bool has_helpers() const;

    /// The nodes of all the threads. It is for the leader, while no split point is open.
    [[nodiscard]] std::uint64_t pool_nodes() const;

    /// Runs tasks 0 .. `task_count` - 1, with any help there is, until one returns true.
    void share(std::size_t task_count, int size, const SplitTask& task);

private:
    friend ThreadPool;

    void work_on(SplitPoint& split);

    /// Works on the largest open split point that lies below `within`, if there is one.
    void help(const SplitPoint* within);
    void wait_for_work();

    /// The largest of this thread's split points that has work left. The caller holds `split_points_mutex_`.
    [[nodiscard]] SplitPoint* open_split_point(const SplitPoint* within) const;

    ThreadPool& pool_;
    const SplitPoint* split_ = nullptr;
    std::uint64_t reported_nodes_ = 0;
    std::uint64_t next_check_ = 0;
    int idle_rounds_ = 0;

    alignas(64) std::mutex split_points_mutex_;
    std::vector<SplitPoint*> split_points_;
    std::atomic<bool> has_offers_ = false;
};

class ThreadPool {
public:
    /// When to give up.
    struct StopConditions {
        std::stop_token stop;
        std::optional<Seconds> time;
        std::optional<std::uint64_t> nodes;
        std::atomic<std::uint64_t>* node_count = nullptr;  ///< It is brought up to date at each check.
    };

    explicit ThreadPool(int threads);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    /// One search. The thread that makes it is the leader. The helpers wake at its first split point, which a
    /// small search never reaches, and sleep again when it ends.
    class SearchScope {
    public:
        SearchScope(ThreadPool& pool, StopConditions conditions);
        SearchScope(const SearchScope&) = delete;
        SearchScope& operator=(const SearchScope&) = delete;
        ~SearchScope();

    private:
        ThreadPool& pool_;
    };

    // These are for the leader, while no split is open.
    [[nodiscard]] Worker& leader() { return *workers_.front(); }
    [[nodiscard]] std::uint64_t nodes() const;
    [[nodiscard]] Seconds elapsed() const { return watch_.elapsed(); }
    void clear();

    /// The processor time that the helper threads have used.
    [[nodiscard]] Seconds helper_cpu_time() const;

private:
    friend Worker;

    void wake_helpers();
    void check_conditions(Worker& worker);
    void serve(Worker& worker, const std::stop_token& dismissed);

    std::vector<std::unique_ptr<Worker>> workers_;
    StopConditions conditions_;
    Stopwatch watch_;
    std::atomic<bool> halted_ = false;
    std::atomic<bool> searching_ = false;
    alignas(64) std::atomic<std::uint64_t> reported_nodes_ = 0;

    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    int awake_helpers_ = 0;
    Seconds helper_cpu_time_{0};
    std::vector<std::jthread> helpers_;
};

inline bool Worker::must_stop() {
    if (nodes >= next_check_) pool_.check_conditions(*this);
    return pool_.halted_.load(std::memory_order_relaxed) || (split_ != nullptr && split_->is_needless());
}

inline std::uint64_t Worker::pool_nodes() const {
    return pool_.nodes();
}

inline bool Worker::has_helpers() const {
    return pool_.workers_.size() > 1;
}

OUTFLANK_END_KERNELS
