#pragma once

#include <memory>

#include "engine/eval/weights.hpp"
#include "engine/search/request.hpp"

namespace outflank {

struct SearchResources {
    int threads = 1;
    int hash_mebibytes = 64;

    /// Threads beyond the cores only take turns, and keep a search from noticing its limits, so they are not
    /// started. Tests start them all the same, to provoke races.
    bool may_exceed_cores = false;

    bool operator==(const SearchResources&) const = default;
};

/// The search of `master` and `pointy`, with the threads and tables that it keeps between positions.
class Search {
public:
    Search(std::shared_ptr<const Weights> weights, SearchResources resources);
    Search(Search&& other) noexcept;
    Search& operator=(Search&& other) noexcept;
    ~Search();

    /// The game must not be over. With no limit at all, it solves the position.
    [[nodiscard]] SearchResult run(const Request& asked);

    /// Forgets earlier searches, at almost no cost.
    void clear();

    /// The processor time used on threads other than the caller's.
    [[nodiscard]] Seconds helper_cpu_time() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace outflank
