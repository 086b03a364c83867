#pragma once

#include <atomic>
#include <list>
#include <mutex>
#include <string>
#include <thread>

#include "engine/query/query.hpp"
#include "protocol/transport/console.hpp"

namespace outflank {

/// At a terminal, shows how the oldest running search of `hint` or `solve` is going. A thread of its own
/// redraws the line, because the last iteration of a solve can take hours and reports nothing meanwhile.
class QueryProgress {
public:
    /// A search is on show for as long as this lives.
    class Search {
    public:
        Search(QueryProgress& progress, std::size_t line);
        Search(const Search&) = delete;
        Search& operator=(const Search&) = delete;
        ~Search();

        /// Returns the callbacks to give to the search.
        [[nodiscard]] SearchCallbacks callbacks();

        [[nodiscard]] Seconds elapsed() const { return stopwatch_.elapsed(); }
        [[nodiscard]] std::string describe() const;

    private:
        QueryProgress& progress_;
        std::size_t line_;
        Stopwatch stopwatch_;
        std::atomic<std::uint64_t> nodes_ = 0;
        std::string best_;  ///< The result of the last finished iteration.
    };

    QueryProgress();

    /// Clears the line, and keeps it away until the lock is released, so that other text can be printed.
    [[nodiscard]] std::unique_lock<std::mutex> hide();

private:
    void keep_redrawing(const std::stop_token& dismissed);

    std::mutex mutex_;  ///< Guards the line, the list, and each search's `best_`.
    ProgressLine line_;
    std::list<const Search*> searches_;
    std::jthread painter_;  ///< Runs only at a terminal.
};

}  // namespace outflank
