#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>

#include "engine/base/time.hpp"

namespace outflank {

/// What the thread that receives lines can see of the search that a dialect is running.
class SearchGauge {
public:
    /// A search runs for as long as one of these lives.
    class Run {
    public:
        explicit Run(SearchGauge& gauge) : gauge_(gauge) {
            gauge_.nodes = 0;
            gauge_.set(Stopwatch{});
        }
        Run(const Run&) = delete;
        Run& operator=(const Run&) = delete;
        ~Run() { gauge_.set(std::nullopt); }

    private:
        SearchGauge& gauge_;
    };

    std::atomic<std::uint64_t> nodes = 0;

    /// There is no time between searches.
    [[nodiscard]] std::optional<Seconds> elapsed() const {
        const std::scoped_lock lock(mutex_);
        return stopwatch_ ? std::optional(stopwatch_->elapsed()) : std::nullopt;
    }

    /// Whether a line that arrives now was sent during the search. One that comes sooner was written with the
    /// request, as in a script, by someone who still wants the answer.
    [[nodiscard]] bool is_under_way() const { return elapsed().value_or(Seconds{0}) > Seconds{0.1}; }

private:
    void set(std::optional<Stopwatch> stopwatch) {
        const std::scoped_lock lock(mutex_);
        stopwatch_ = stopwatch;
    }

    mutable std::mutex mutex_;
    std::optional<Stopwatch> stopwatch_;
};

}  // namespace outflank
