#pragma once

#include <cstdint>

#include "engine/search/request.hpp"
#include "engine/search/timing.hpp"

namespace outflank {

/// Counts a textbook search's nodes, and barks when a limit is reached or the search is stopped.
class Watchdog {
public:
    /// One that never barks.
    Watchdog() = default;

    explicit Watchdog(const Request& request)
        : stop_(request.stop),
          time_(time_allowed(request.limits)),
          most_nodes_(request.limits.nodes.value_or(UINT64_MAX)) {}

    [[nodiscard]] bool barks_at_node() {
        constexpr std::uint64_t nodes_between_checks = 4096;
        if (has_barked_) return true;
        ++nodes_;
        has_barked_ = nodes_ > most_nodes_ || (nodes_ % nodes_between_checks == 0 &&
                                               (stop_.stop_requested() || (time_ && elapsed() >= *time_)));
        return has_barked_;
    }

    [[nodiscard]] bool has_barked() const { return has_barked_; }
    [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
    [[nodiscard]] Seconds elapsed() const { return watch_.elapsed(); }

private:
    std::stop_token stop_;
    std::optional<Seconds> time_;
    std::uint64_t most_nodes_ = UINT64_MAX;
    Stopwatch watch_;
    std::uint64_t nodes_ = 0;
    bool has_barked_ = false;
};

}  // namespace outflank
