#include "bindings/python/job.hpp"

#include <algorithm>

#include "engine/base/parallel.hpp"

namespace outflank {
namespace {

std::vector<Answer> answer_batch(const AnalysisEngine& oracle, const AnalysisRequest& query,
                                 const std::vector<std::string>& positions, const std::stop_token& stop) {
    // The settings are read once, because they may name large files.
    AnalysisJob model = oracle.check(query);
    const int threads = std::min(model.resources.threads, core_count());
    model.resources.threads = 1;

    // A bad position is refused before any time goes on the others.
    std::vector<Game> games;
    for (const std::string& position : positions) {
        if (stop.stop_requested()) return {};
        games.push_back(at_place(fmt::format("positions[{}]", games.size()),
                                 [&] { return oracle.check({.position = position}).game; }));
    }

    std::vector<std::optional<Answer>> found(games.size());
    parallel_for(games.size(), threads, [&](std::size_t item, int) {
        if (stop.stop_requested()) return;
        AnalysisJob own = model;
        own.game = std::move(games[item]);
        found[item] = oracle.answer(own, {.stop = stop});
    });

    std::vector<Answer> answers;
    for (std::optional<Answer>& answer : found) {
        if (!answer || answer->was_stopped) break;
        answers.push_back(std::move(*answer));
    }
    return answers;
}

}  // namespace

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

Job::Job(std::shared_ptr<const AnalysisEngine> oracle, AnalysisRequest query, bool wants_progress)
    : thread_(start([this, oracle = std::move(oracle), query = std::move(query),
                     wants_progress](const std::stop_token& stop) {
          SearchCallbacks watch{.stop = stop};
          if (wants_progress) {
              watch.on_progress = [&](const SearchResult& so_far) { report(so_far); };
              watch.on_value = [&](std::size_t plies, double for_black) {
                  report(std::pair(plies, for_black));
              };
          }
          return std::vector{oracle->answer(oracle->check(query), watch)};
      })) {}

Job::Job(std::shared_ptr<const AnalysisEngine> oracle, AnalysisRequest query,
         std::vector<std::string> positions)
    : thread_(start([oracle = std::move(oracle), query = std::move(query),
                     positions = std::move(positions)](const std::stop_token& stop) {
          return answer_batch(*oracle, query, positions, stop);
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
