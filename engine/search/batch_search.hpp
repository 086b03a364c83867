#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "engine/base/parallel.hpp"
#include "engine/search/search_pool.hpp"

namespace outflank {

/// A search for each thread, for jobs that are independent of each other.
class BatchSearch {
public:
    BatchSearch(const std::shared_ptr<const Weights>& weights, int threads,
                const std::shared_ptr<SearchPool>& pool = nullptr) {
        for (int thread = 0; thread < threads; ++thread)
            searches_.emplace_back(pool, weights, SearchResources{});
    }

    /// Calls `job(item, search)` for every item. The search is cleared first, so that no result depends on
    /// which thread ran it. Only one thread reports progress.
    void for_each(std::size_t items, const std::function<void(std::size_t, Search&)>& job,
                  const std::function<void(double done)>& on_progress = {}) {
        parallel_for(items, static_cast<int>(searches_.size()), [&](std::size_t item, int thread) {
            if (on_progress && thread == 0)
                on_progress(static_cast<double>(item) / static_cast<double>(items));
            PooledSearch& own = searches_[static_cast<std::size_t>(thread)];
            own.clear();
            own.lease([&](Search& search) { job(item, search); });
        });
    }

private:
    std::deque<PooledSearch> searches_;
};

}  // namespace outflank
