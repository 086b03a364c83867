#include "bindings/python/job.hpp"

namespace outflank {

template <class Work>
std::jthread Job::start(Work work) {
    if (!is_instant(operation()))
        ticket_.emplace(engine_->calls, CallQueue::Call{.stop = stop_, .priority = request_.priority});
    return std::jthread([this, work = std::move(work)](const std::stop_token& closed) {
        try {
            work(closed);
        } catch (...) {
            failure_ = std::current_exception();
        }
        ticket_.reset();
        const std::scoped_lock lock(mutex_);
        is_over_ = true;
        changed_.notify_all();
    });
}

Job::Job(std::shared_ptr<const HostEngine> engine, JsonRequest request)
    : engine_(std::move(engine)),
      request_(std::move(request)),
      thread_(start([this](const std::stop_token&) { answer_one(); })) {}

Job::Job(std::shared_ptr<const HostEngine> engine, JsonRequest request, std::vector<std::string> positions)
    : engine_(std::move(engine)),
      request_(std::move(request)),
      thread_(start([this, positions = std::move(positions)](const std::stop_token&) {
          wait_for_turn();
          answers_ = engine_->analysis.answer_many(request_.query, positions, stop_.get_token());
      })) {}

Job::Job(std::shared_ptr<const HostEngine> engine, JsonRequest request, std::vector<Position> positions)
    : engine_(std::move(engine)),
      request_(std::move(request)),
      thread_(start([this, positions = std::move(positions)](const std::stop_token& closed) {
          AnalysisJob model = engine_->analysis.check(request_.query);
          wait_for_turn();
          choices_ = search_boards(engine_->analysis, std::move(model), positions, stop_.get_token(), closed);
      })) {}

void Job::answer_one() {
    const AnalysisJob job = engine_->analysis.check(request_.query);
    SearchCallbacks callbacks{.stop = stop_.get_token()};
    if (request_.wants_progress) {
        callbacks.on_progress = [&](const SearchResult& so_far) { report(so_far); };
        callbacks.on_value = [&](std::size_t plies, ValueForBlack value) {
            report(std::pair(plies, value.score));
        };
    }
    wait_for_turn();
    answers_.push_back(engine_->analysis.answer(job, callbacks));
}

void Job::wait_for_turn() {
    if (ticket_) ticket_->wait_for_turn();
}

void Job::report(Progress progress) {
    const std::scoped_lock lock(mutex_);
    progress_.push_back(std::move(progress));
    changed_.notify_all();
}

bool Job::wait(Seconds time) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, time, [&] { return is_over_ || !progress_.empty(); });
    return is_over_;
}

std::vector<Job::Progress> Job::take_progress() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(progress_, {});
}

void Job::close() {
    thread_.request_stop();
    cancel();
    if (thread_.joinable()) thread_.join();
}

const std::vector<Answer>& Job::answers() const {
    if (failure_) std::rethrow_exception(failure_);
    return answers_;
}

const std::vector<BoardChoice>& Job::choices() const {
    if (failure_) std::rethrow_exception(failure_);
    return choices_;
}

}  // namespace outflank
