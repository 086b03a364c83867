#pragma once

#include <cstdint>

#include "engine/platform/stop.hpp"
#include "engine/search/request.hpp"
#include "engine/search/timing.hpp"

namespace outflank {

/// Counts a textbook search's nodes, and says when a limit is reached or the search is stopped.
class NodeCounter {
public:
    /// Has no limit, and is never stopped.
    NodeCounter() = default;

    explicit NodeCounter(const SearchRequest& request)
        : stop_(request.stop),
          time_(time_allowed(request.limits)),
          most_nodes_(request.limits.nodes.value_or(UINT64_MAX)) {}

    [[nodiscard]] bool should_stop_at_node() {
        constexpr std::uint64_t nodes_between_checks = 4096;
        if (is_stopped_) return true;
        ++nodes_;
        is_stopped_ = nodes_ > most_nodes_ || (nodes_ % nodes_between_checks == 0 &&
                                               (poll_stop(stop_) || (time_ && elapsed() >= *time_)));
        return is_stopped_;
    }

    [[nodiscard]] bool is_stopped() const { return is_stopped_; }
    [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
    [[nodiscard]] Seconds elapsed() const { return stopwatch_.elapsed(); }

private:
    std::stop_token stop_;
    std::optional<Seconds> time_;
    std::uint64_t most_nodes_ = UINT64_MAX;
    Stopwatch stopwatch_;
    std::uint64_t nodes_ = 0;
    bool is_stopped_ = false;
};

}  // namespace outflank
