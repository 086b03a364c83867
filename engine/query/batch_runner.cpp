#include "engine/query/batch_runner.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include <fmt/format.h>

namespace outflank {
namespace {

void refuse_task(const BatchTask& task, std::string_view reason) {
    if (task.on_refusal) task.on_refusal(reason);
}

}  // namespace

Resources resources_per_job(const Resources& whole, std::size_t jobs, ThreadUse use) {
    if (use == ThreadUse::all_on_each) return whole;
    const auto side_by_side = std::clamp<std::size_t>(jobs, 1, static_cast<std::size_t>(whole.threads));
    Resources share = whole.divided_among(static_cast<int>(side_by_side));
    if (use == ThreadUse::one_on_each) share.threads = 1;
    return share;
}

Answer BatchWorker::run(AnalysisJob job, SearchCallbacks callbacks) const {
    job.resources.threads = share.threads;
    job.resources.hash_mebibytes = share.hash_mebibytes;
    callbacks.stop = stop;
    return run_job(searcher, job, callbacks);
}

BatchRunner::BatchRunner(int workers, BatchLimits limits)
    : BatchRunner(std::list<Searcher>(static_cast<std::size_t>(workers)), limits) {}

BatchRunner::BatchRunner(std::list<Searcher> searchers, BatchLimits limits)
    : workers_(static_cast<int>(searchers.size())), limits_(limits), free_searchers_(std::move(searchers)) {
    for (int i = 0; i < workers_; ++i)
        threads_.emplace_back(std::bind_front(&BatchRunner::serve_waiting, this));
    threads_.emplace_back(std::bind_front(&BatchRunner::serve_cancelled, this));
    if (limits.most_time)
        threads_.emplace_back(std::bind_front(&BatchRunner::enforce_time_limit, this), *limits.most_time);
}

BatchRunner::~BatchRunner() {
    shut_down();
}

void BatchRunner::submit(BatchTask task) {
    Lock lock(mutex_);
    const auto has_room = [&] { return waiting_.size() + cancelled_.size() < limits_.most_waiting; };
    if (limits_.waits_for_room) load_changed_.wait(lock, [&] { return has_room() || is_shut_down_; });
    if (is_shut_down_ || !has_room()) {
        const std::string reason =
            is_shut_down_ ? std::string(shutting_down)
                          : fmt::format("the queue of {} requests is full", limits_.most_waiting);
        lock.unlock();
        return refuse_task(task, reason);
    }
    const auto goes_before = [&](const Entry& entry) { return entry.task.priority >= task.priority; };
    const auto place = std::find_if(waiting_.rbegin(), waiting_.rend(), goes_before).base();
    waiting_.insert(place, {std::move(task)});
    has_waiting_.notify_one();
}

void BatchRunner::run_in_order(std::size_t count, const Resources& share,
                               const std::function<void(std::size_t, const BatchWorker&)>& work,
                               const std::function<void(std::size_t)>& publish, const std::stop_token& stop) {
    std::mutex order_mutex;
    std::vector<bool> is_done(count);
    std::size_t next = 0;
    std::exception_ptr failure;
    const auto attempt = [&](const auto& action) {
        try {
            action();
        } catch (...) {
            const std::scoped_lock lock(order_mutex);
            if (!failure) failure = std::current_exception();
            shut_down();
        }
    };
    const auto run_item = [&](std::size_t item, const BatchWorker& worker) {
        attempt([&] {
            work(item, worker);
            const std::scoped_lock lock(order_mutex);
            is_done[item] = true;
            // An item is unmarked before it is published, so that a `publish` that throws is not repeated.
            for (; !failure && next < count && is_done[next]; ++next) {
                is_done[next] = false;
                publish(next);
            }
        });
    };
    const std::stop_callback on_stop(stop, [this] { shut_down(); });
    attempt([&] {
        for (std::size_t item = 0; item < count; ++item)
            submit({share, [&run_item, item](const BatchWorker& worker) { run_item(item, worker); }});
    });
    wait_until_idle();
    if (failure) std::rethrow_exception(failure);
}

std::size_t BatchRunner::cancel(std::uint64_t owner, std::optional<std::string_view> name) {
    std::size_t found = 0;
    const auto stop_if_named = [&](Entry& entry) {
        if (entry.task.owner != owner || (name && entry.task.name != *name)) return false;
        if (entry.stop.request_stop()) ++found;
        return true;
    };
    const std::scoped_lock lock(mutex_);
    for (Entry& entry : running_) stop_if_named(entry);
    for (auto next = waiting_.begin(); next != waiting_.end();) {
        const auto entry = next++;
        if (!stop_if_named(*entry)) continue;
        entry->task.share = {.threads = 1, .hash_mebibytes = 1};
        cancelled_.splice(cancelled_.end(), waiting_, entry);
        has_cancelled_.notify_one();
        // The next task may need fewer threads than this one did.
        has_waiting_.notify_one();
    }
    return found;
}

void BatchRunner::shut_down() {
    Entries refused;
    {
        const std::scoped_lock lock(mutex_);
        is_shut_down_ = true;
        // NOLINTNEXTLINE(misc-const-correctness): libc++ has no const request_stop.
        for (Entry& entry : running_) entry.stop.request_stop();
        refused.splice(refused.end(), waiting_);
        refused.splice(refused.end(), cancelled_);
        load_changed_.notify_all();
    }
    for (const Entry& entry : refused) refuse_task(entry.task, shutting_down);
}

std::list<Searcher> BatchRunner::release_searchers() {
    shut_down();
    wait_until_idle();
    const std::scoped_lock lock(mutex_);
    return std::exchange(free_searchers_, {});
}

void BatchRunner::wait_until_idle() {
    Lock lock(mutex_);
    load_changed_.wait(lock, [&] { return waiting_.empty() && cancelled_.empty() && running_.empty(); });
}

BatchRunner::Load BatchRunner::load() const {
    const std::scoped_lock lock(mutex_);
    return {.waiting = waiting_.size() + cancelled_.size(), .running = running_.size(), .workers = workers_};
}

void BatchRunner::serve_waiting(const std::stop_token& dismissed) {
    const auto workers_needed = [&] { return std::min(waiting_.front().task.share.threads, workers_); };
    const auto can_start = [&] {
        return !waiting_.empty() && workers_needed() <= std::ssize(free_searchers_);
    };
    Lock lock(mutex_);
    while (has_waiting_.wait(lock, dismissed, can_start)) {
        std::list<Searcher> taken;
        taken.splice(taken.end(), free_searchers_, free_searchers_.begin(),
                     std::next(free_searchers_.begin(), workers_needed()));
        // The task searches with the first. The others give up their tables, so that no memory is held twice.
        std::generate(std::next(taken.begin()), taken.end(), [] { return Searcher(); });
        if (waiting_.size() > 1 && !free_searchers_.empty()) has_waiting_.notify_one();
        run_first_of(waiting_, taken.front(), lock);
        free_searchers_.splice(free_searchers_.begin(), taken);
    }
}

void BatchRunner::serve_cancelled(const std::stop_token& dismissed) {
    Searcher searcher;
    Lock lock(mutex_);
    while (has_cancelled_.wait(lock, dismissed, [&] { return !cancelled_.empty(); }))
        run_first_of(cancelled_, searcher, lock);
}

void BatchRunner::run_first_of(Entries& queue, Searcher& searcher, Lock& lock) {
    const auto entry = queue.begin();
    running_.splice(running_.end(), queue, entry);
    entry->running_time = {};
    if (limits_.waits_for_room) load_changed_.notify_all();
    lock.unlock();
    entry->task.work({searcher, entry->task.share, entry->stop});
    lock.lock();
    running_.erase(entry);
    if (running_.empty() && waiting_.empty()) load_changed_.notify_all();
}

/// The limit stops a task, and does not set its `move-time`, which would also change a search that ends
/// sooner.
void BatchRunner::enforce_time_limit(const std::stop_token& dismissed, Seconds most_time) {
    std::condition_variable_any alarm;
    Lock lock(mutex_);
    while (!dismissed.stop_requested()) {
        // A task that starts during the pause is not due before its end, so nothing has to wake this thread.
        Seconds pause = most_time;
        // NOLINTNEXTLINE(misc-const-correctness): libc++ has no const request_stop.
        for (Entry& entry : running_) {
            const Seconds left = most_time - entry.running_time.elapsed();
            if (left > Seconds{0}) {
                pause = std::min(pause, left);
            } else {
                entry.stop.request_stop();
            }
        }
        alarm.wait_for(lock, dismissed, std::chrono::ceil<std::chrono::milliseconds>(pause),
                       [] { return false; });
    }
}

}  // namespace outflank
