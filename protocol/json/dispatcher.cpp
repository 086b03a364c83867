#include "protocol/json/dispatcher.hpp"

#include <algorithm>
#include <climits>

namespace outflank {
namespace {

Allowance allowance_for(const Settings& settings, int workers, const DispatchRules& rules) {
    if (!rules.most_time) return {};
    return {.threads = workers,
            .hash_mebibytes = settings.process.divided_among(workers).hash_mebibytes,
            .move_time = rules.most_time};
}

Settings divided_among(Settings settings, int workers) {
    settings.process = settings.process.divided_among(workers);
    return settings;
}

JsonReply shutting_down_reply(std::string_view id) {
    return error_reply(id, "the engine is shutting down", ReplyStatus::busy);
}

}  // namespace

Dispatcher::Dispatcher(const Settings& settings, const FilePolicy& files, DispatchRules rules)
    : rules_(rules),
      workers_(settings.process.threads),
      oracle_(divided_among(settings, workers_), files, allowance_for(settings, workers_, rules)),
      free_threads_(workers_) {
    for (int i = 0; i < workers_; ++i) threads_.emplace_back(std::bind_front(&Dispatcher::work, this));
    threads_.emplace_back(std::bind_front(&Dispatcher::work_on_cancelled, this));
    if (rules_.most_time) threads_.emplace_back(std::bind_front(&Dispatcher::watch_the_time, this));
}

void Dispatcher::submit(CallerId caller, const JsonRequest& request, Deliver deliver) {
    if (request.refusal) return deliver(*request.refusal);
    if (request.kind == JsonRequest::Kind::version) return deliver(version_reply(request.id));
    if (request.kind == JsonRequest::Kind::cancel)
        return deliver(cancel_reply(request.id, cancel(caller, request.target)));
    std::optional<AnalysisJob> query;
    try {
        query = oracle_.check(request.query);
    } catch (const Error& error) {
        return deliver(error_reply(request.id, error.what()));
    } catch (const std::exception& error) {
        return deliver(error_reply(request.id, error.what(), ReplyStatus::failed));
    }
    if (query->operation == Operation::legal)
        return deliver(answer_request(oracle_, request.id, *query, {}, {}));
    enqueue({caller, request.id, std::move(*query), request.wants_progress, std::move(deliver)});
}

void Dispatcher::enqueue(Job job) {
    std::unique_lock lock(mutex_);
    const auto has_room = [&] { return waiting_.size() + cancelled_.size() < rules_.most_waiting; };
    if (rules_.waits_for_room) has_room_.wait(lock, [&] { return has_room() || is_shut_down_; });
    if (has_room() && !is_shut_down_) {
        waiting_.push_back(std::move(job));
        return has_work_.notify_one();
    }
    const bool is_shut_down = is_shut_down_;
    lock.unlock();
    job.deliver(is_shut_down
                    ? shutting_down_reply(job.id)
                    : error_reply(job.id,
                                  fmt::format("the queue of {} requests is full", rules_.most_waiting),
                                  ReplyStatus::busy));
}

bool Dispatcher::cancel(CallerId caller, std::optional<std::string_view> id) {
    const auto stop_if_named = [&](const Job& job) {
        const bool is_named = job.caller == caller && (!id || job.id == *id);
        if (is_named) job.stop.request_stop();
        return is_named;
    };
    const std::scoped_lock lock(mutex_);
    bool was_found = std::ranges::count_if(running_, stop_if_named) > 0;
    for (auto next = waiting_.begin(); next != waiting_.end();) {
        const auto job = next++;
        if (!stop_if_named(*job)) continue;
        was_found = true;
        job->query.resources = job->query.resources.divided_among(INT_MAX);
        cancelled_.splice(cancelled_.end(), waiting_, job);
        has_cancelled_.notify_one();
        // The next in line may need fewer threads than this one did.
        has_work_.notify_one();
    }
    return was_found;
}

void Dispatcher::shut_down() {
    Jobs refused;
    {
        const std::scoped_lock lock(mutex_);
        is_shut_down_ = true;
        for (const Job& job : running_) job.stop.request_stop();
        refused.splice(refused.end(), waiting_);
        refused.splice(refused.end(), cancelled_);
        has_room_.notify_all();
    }
    for (const Job& job : refused) job.deliver(shutting_down_reply(job.id));
}

void Dispatcher::wait_until_idle() {
    std::unique_lock lock(mutex_);
    has_room_.wait(lock, [&] { return waiting_.empty() && cancelled_.empty() && running_.empty(); });
}

Dispatcher::Load Dispatcher::load() const {
    const std::scoped_lock lock(mutex_);
    return {.waiting = waiting_.size() + cancelled_.size(), .running = running_.size()};
}

/// A request that asks for several threads takes the place of as many workers.
int Dispatcher::threads_for(const Job& job) const {
    return std::min(workers_, job.query.resources.threads);
}

void Dispatcher::work(const std::stop_token& dismissed) {
    const auto can_start = [&] {
        return !waiting_.empty() && threads_for(waiting_.front()) <= free_threads_;
    };
    std::unique_lock lock(mutex_);
    while (has_work_.wait(lock, dismissed, can_start)) {
        const int threads = threads_for(waiting_.front());
        free_threads_ -= threads;
        if (waiting_.size() > 1) has_work_.notify_one();
        run_first_of(waiting_, oracle_, lock);
        free_threads_ += threads;
    }
}

void Dispatcher::work_on_cancelled(const std::stop_token& dismissed) {
    std::unique_lock lock(mutex_);
    while (has_cancelled_.wait(lock, dismissed, [&] { return !cancelled_.empty(); }))
        run_first_of(cancelled_, hurried_oracle_, lock);
}

void Dispatcher::run_first_of(Jobs& queue, const AnalysisEngine& oracle, std::unique_lock<std::mutex>& lock) {
    const auto job = queue.begin();
    running_.splice(running_.end(), queue, job);
    job->start = std::chrono::steady_clock::now();
    has_room_.notify_all();
    lock.unlock();

    PartialListener on_partial;
    if (job->wants_progress)
        on_partial = [&](std::string_view text) { job->deliver({ReplyStatus::partial, std::string(text)}); };
    job->deliver(answer_request(oracle, job->id, job->query, job->stop.get_token(), on_partial));

    lock.lock();
    running_.erase(job);
    has_room_.notify_all();
}

/// The limit is kept by a stop, and not by `move-time`, which would change a search that ends within it.
void Dispatcher::watch_the_time(const std::stop_token& dismissed) {
    const Seconds most_time = rules_.most_time.value_or(Seconds{0});
    std::condition_variable_any alarm;
    std::unique_lock lock(mutex_);
    while (!dismissed.stop_requested()) {
        // Whatever starts during the wait is due after it, so nothing has to wake this thread.
        const Instant now = std::chrono::steady_clock::now();
        Instant next = now + most_time;
        for (const Job& job : running_) {
            const Instant due = job.start + most_time;
            if (due <= now) {
                job.stop.request_stop();
            } else {
                next = std::min(next, due);
            }
        }
        alarm.wait_until(lock, dismissed, std::chrono::ceil<std::chrono::milliseconds>(next),
                         [] { return false; });
    }
}

}  // namespace outflank
