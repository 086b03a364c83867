#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>

#include "engine/base/time.hpp"

namespace outflank {

/// Lets the input thread read the progress of a dialect's running search.
class SearchGauge {
public:
    /// The search counts as running for the lifetime of this object.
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

    /// Returns nothing while no search is running.
    [[nodiscard]] std::optional<Seconds> elapsed() const {
        const std::scoped_lock lock(mutex_);
        return stopwatch_ ? std::optional(stopwatch_->elapsed()) : std::nullopt;
    }

    /// Whether a line that arrives now was sent during the search. A line that arrives right at the start was
    /// sent together with the request, as by a script, and must not cancel the search.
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
