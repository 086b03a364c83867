#pragma once

#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <variant>
#include <vector>

#include "protocol/analysis/analysis_engine.hpp"

namespace outflank {

/// One request, or a batch of them, on a thread of its own that never touches Python. The caller waits in
/// short turns, between which the interpreter handles signals and calls listeners as it would anywhere else.
class Job {
public:
    /// A finished iteration, or the number of plies before an analysed position and its value for Black.
    using Progress = std::variant<SearchResult, std::pair<std::size_t, double>>;

    Job(std::shared_ptr<const AnalysisEngine> engine, AnalysisRequest request, bool wants_progress);

    /// Asks `request` of each position, as `AnalysisEngine::answer_many` does.
    Job(std::shared_ptr<const AnalysisEngine> engine, AnalysisRequest request,
        std::vector<std::string> positions);

    /// Returns whether the job is over, as soon as it is or there is progress, and at the latest after
    /// `time`.
    [[nodiscard]] bool wait(Seconds time);

    [[nodiscard]] std::vector<Progress> take_progress();

    /// A single request still gets its answer. A batch keeps those before the first that is not finished.
    void cancel() { thread_.request_stop(); }

    /// Cancels the job and waits for its thread.
    void close();

    /// The job must be over. If it failed, this throws the cause.
    [[nodiscard]] const std::vector<Answer>& answers() const;

private:
    template <class Work>
    std::jthread start(Work work);
    void report(Progress progress);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<Progress> progress_;
    bool is_over_ = false;
    std::vector<Answer> answers_;
    std::exception_ptr failure_;
    std::jthread thread_;  ///< Declared last, so that it runs only while the other members exist.
};

}  // namespace outflank
