#pragma once

#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>
#include <variant>
#include <vector>

#include "bindings/python/board_queries.hpp"
#include "bindings/shared/host.hpp"
#include "protocol/json/request.hpp"

namespace outflank {

/// One request, or a batch of them, on a thread of its own that never touches Python. The caller waits in
/// short turns, between which the interpreter handles signals and calls listeners as it would anywhere else.
class Job {
public:
    /// A finished iteration, or the number of plies before an analysed position and its value for Black.
    using Progress = std::variant<SearchResult, std::pair<std::size_t, double>>;

    Job(std::shared_ptr<const HostEngine> engine, JsonRequest request);

    /// Asks `request` of each position, as `AnalysisEngine::answer_many` does.
    Job(std::shared_ptr<const HostEngine> engine, JsonRequest request, std::vector<std::string> positions);

    /// Asks `request` of each position, as `search_boards` does.
    Job(std::shared_ptr<const HostEngine> engine, JsonRequest request, std::vector<Position> positions);

    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { close(); }

    /// Returns whether the job is over, as soon as it is or there is progress, and at the latest after
    /// `time`.
    [[nodiscard]] bool wait(Seconds time);

    [[nodiscard]] std::vector<Progress> take_progress();

    /// A single request still gets its answer, and so does each of many boards. A batch of texts keeps the
    /// answers before the first that is not finished.
    void cancel() { stop_.request_stop(); }

    /// Ends the job as soon as possible, and waits for its thread.
    void close();

    [[nodiscard]] Operation operation() const { return request_.query.operation; }

    // The job must be over. If it failed, these throw the cause.
    [[nodiscard]] const std::vector<Answer>& answers() const;
    [[nodiscard]] const std::vector<BoardChoice>& choices() const;

private:
    template <class Work>
    std::jthread start(Work work);
    void answer_one();
    void wait_for_turn();
    void report(Progress progress);

    std::shared_ptr<const HostEngine> engine_;
    JsonRequest request_;
    std::stop_source stop_;
    std::optional<CallQueue::Ticket> ticket_;  ///< An instant request has none.

    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<Progress> progress_;
    bool is_over_ = false;
    std::vector<Answer> answers_;
    std::vector<BoardChoice> choices_;
    std::exception_ptr failure_;
    std::jthread thread_;  ///< Declared last, so that it runs only while the other members exist.
};

}  // namespace outflank
