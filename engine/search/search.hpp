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
    /// The same calls, as compiled for one instruction set: see kernel_set.hpp.
    class Implementation {
    public:
        virtual ~Implementation() = default;
        [[nodiscard]] virtual SearchResult run(const SearchRequest& request) = 0;
        virtual void clear() = 0;
        [[nodiscard]] virtual Seconds helper_cpu_time() const = 0;
    };

    Search(std::shared_ptr<const Weights> weights, SearchResources resources);

    /// The game must not be over. With no limit at all, it solves the position.
    [[nodiscard]] SearchResult run(const SearchRequest& request) { return implementation_->run(request); }

    /// Forgets earlier searches, at almost no cost.
    void clear() { implementation_->clear(); }

    /// The processor time used on threads other than the caller's.
    [[nodiscard]] Seconds helper_cpu_time() const { return implementation_->helper_cpu_time(); }

private:
    std::unique_ptr<Implementation> implementation_;
};

}  // namespace outflank
