#include "bindings/python/job.hpp"

namespace outflank {

template <class Work>
std::jthread Job::start(Work work) {
    return std::jthread([this, work = std::move(work)](const std::stop_token& stop) {
        try {
            answers_ = work(stop);
        } catch (...) {
            failure_ = std::current_exception();
        }
        const std::scoped_lock lock(mutex_);
        is_over_ = true;
        changed_.notify_all();
    });
}

Job::Job(std::shared_ptr<const AnalysisEngine> engine, AnalysisRequest request, bool wants_progress)
    : thread_(start([this, engine = std::move(engine), request = std::move(request),
                     wants_progress](const std::stop_token& stop) {
          SearchCallbacks callbacks{.stop = stop};
          if (wants_progress) {
              callbacks.on_progress = [&](const SearchResult& so_far) { report(so_far); };
              callbacks.on_value = [&](std::size_t plies, double for_black) {
                  report(std::pair(plies, for_black));
              };
          }
          return std::vector{engine->answer(engine->check(request), callbacks)};
      })) {}

Job::Job(std::shared_ptr<const AnalysisEngine> engine, AnalysisRequest request,
         std::vector<std::string> positions)
    : thread_(start([engine = std::move(engine), request = std::move(request),
                     positions = std::move(positions)](const std::stop_token& stop) {
          return engine->answer_many(request, positions, stop);
      })) {}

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
    cancel();
    if (thread_.joinable()) thread_.join();
}

const std::vector<Answer>& Job::answers() const {
    if (failure_) std::rethrow_exception(failure_);
    return answers_;
}

}  // namespace outflank
