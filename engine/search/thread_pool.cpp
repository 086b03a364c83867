#include "engine/search/thread_pool.hpp"

#include <algorithm>
#include <utility>

#include "engine/platform/cpu_time.hpp"
#include "engine/platform/stop.hpp"

OUTFLANK_BEGIN_KERNELS
namespace {

bool lies_below(const SplitPoint* split, const SplitPoint* ancestor) {
    while (split != ancestor && split != nullptr) split = split->parent;
    return split == ancestor;
}

}  // namespace

void Worker::share(std::size_t task_count, int size, const SplitTask& task) {
    pool_.wake_helpers();
    SplitPoint split{.parent = split_, .task = task, .task_count = task_count, .size = size};
    {
        const std::scoped_lock lock(split_points_mutex_);
        split_points_.push_back(&split);
        has_offers_.store(true, std::memory_order_relaxed);
    }
    work_on(split);
    {
        const std::scoped_lock lock(split_points_mutex_);
        split_points_.pop_back();
        has_offers_.store(!split_points_.empty(), std::memory_order_relaxed);
    }
    // Helping only its own helpers, the owner is free again as soon as they are.
    while (split.helpers.load(std::memory_order_acquire) > 0) help(&split);
}

void Worker::work_on(SplitPoint& split) {
    const SplitPoint* const outer = std::exchange(split_, &split);
    while (!must_stop()) {
        const std::size_t task = split.next_task.fetch_add(1, std::memory_order_relaxed);
        if (task >= split.task_count) break;
        if (split.task(*this, task)) split.cut.store(true, std::memory_order_relaxed);
    }
    split_ = outer;
}

SplitPoint* Worker::open_split_point(const SplitPoint* within) const {
    for (SplitPoint* split : split_points_) {
        const bool has_work = split->next_task.load(std::memory_order_relaxed) < split->task_count;
        if (has_work && !split->is_needless() && lies_below(split, within)) return split;
    }
    return nullptr;
}

void Worker::wait_for_work() {
    // Work usually comes within microseconds. If it does not, the thread that has it may be waiting for a
    // core.
    constexpr int patient_rounds = 2000;
    if (idle_rounds_ < patient_rounds) {
        ++idle_rounds_;
        std::this_thread::yield();
    } else {
        std::this_thread::sleep_for(std::chrono::microseconds(50));
    }
}

void Worker::help(const SplitPoint* within) {
    Worker* owner = nullptr;
    int largest = 0;
    for (const auto& other : pool_.workers_) {
        if (other.get() == this || !other->has_offers_.load(std::memory_order_relaxed)) continue;
        const std::unique_lock lock(other->split_points_mutex_, std::try_to_lock);
        const SplitPoint* open = lock ? other->open_split_point(within) : nullptr;
        if (open != nullptr && open->size > largest) {
            owner = other.get();
            largest = open->size;
        }
    }
    SplitPoint* joined = nullptr;
    if (owner != nullptr) {
        const std::scoped_lock lock(owner->split_points_mutex_);
        joined = owner->open_split_point(within);
        if (joined != nullptr) joined->helpers.fetch_add(1, std::memory_order_relaxed);
    }
    if (joined == nullptr) return wait_for_work();
    idle_rounds_ = 0;
    work_on(*joined);
    joined->helpers.fetch_sub(1, std::memory_order_release);
}

ThreadPool::ThreadPool(int threads) {
    for (int i = 0; i < threads; ++i) workers_.push_back(std::make_unique<Worker>(*this));
    for (std::size_t i = 1; i < workers_.size(); ++i) {
        helpers_.emplace_back(
            [this, i](const std::stop_token& dismissed) { serve(*workers_[i], dismissed); });
    }
}

ThreadPool::~ThreadPool() = default;

void ThreadPool::serve(Worker& worker, const std::stop_token& dismissed) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, dismissed, [this] { return searching_.load(); })) {
        ++awake_helpers_;
        lock.unlock();
        const Seconds start = thread_cpu_time();
        while (searching_.load(std::memory_order_relaxed)) worker.help(nullptr);
        lock.lock();
        helper_cpu_time_ += thread_cpu_time() - start;
        --awake_helpers_;
        changed_.notify_all();
    }
}

ThreadPool::SearchScope::SearchScope(ThreadPool& pool, StopConditions conditions) : pool_(pool) {
    pool.conditions_ = std::move(conditions);
    pool.watch_ = {};
    pool.halted_.store(false, std::memory_order_relaxed);
    pool.reported_nodes_.store(0, std::memory_order_relaxed);
    for (const auto& worker : pool.workers_)
        worker->nodes = worker->reported_nodes_ = worker->next_check_ = 0;
}

void ThreadPool::wake_helpers() {
    if (searching_.load(std::memory_order_relaxed)) return;
    const std::scoped_lock lock(mutex_);
    searching_ = true;
    changed_.notify_all();
}

ThreadPool::SearchScope::~SearchScope() {
    if (!pool_.searching_) return;
    std::unique_lock lock(pool_.mutex_);
    pool_.searching_ = false;
    pool_.changed_.wait(lock, [this] { return pool_.awake_helpers_ == 0; });
}

void ThreadPool::check_conditions(Worker& worker) {
    // The first nodes of a search can be slow, because each may touch a new page of the table.
    const std::uint64_t nodes_between_checks = std::min<std::uint64_t>(1024, 8 + worker.nodes / 16);
    const std::uint64_t fresh = worker.nodes - std::exchange(worker.reported_nodes_, worker.nodes);
    const std::uint64_t total = reported_nodes_.fetch_add(fresh, std::memory_order_relaxed) + fresh;
    if (conditions_.node_count != nullptr) conditions_.node_count->store(total, std::memory_order_relaxed);
    const std::uint64_t allowed = conditions_.nodes.value_or(UINT64_MAX);
    worker.next_check_ = worker.nodes + std::min(nodes_between_checks, allowed - total);
    if (total >= allowed || poll_stop(conditions_.stop) ||
        (conditions_.time && elapsed() >= *conditions_.time)) {
        halted_.store(true, std::memory_order_relaxed);
    }
}

std::uint64_t ThreadPool::nodes() const {
    std::uint64_t total = 0;
    for (const auto& worker : workers_) total += worker->nodes;
    return total;
}

void ThreadPool::clear() {
    for (const auto& worker : workers_) {
        worker->history.clear();
        worker->near_end.clear();
    }
}

Seconds ThreadPool::helper_cpu_time() const {
    const std::scoped_lock lock(mutex_);
    return helper_cpu_time_;
}

OUTFLANK_END_KERNELS
