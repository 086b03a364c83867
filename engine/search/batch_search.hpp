#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/base/parallel.hpp"
#include "engine/search/search.hpp"

namespace outflank {

/// A search for each thread, for jobs that are independent of each other.
class BatchSearch {
public:
    BatchSearch(std::shared_ptr<const Weights> weights, int threads)
        : weights_(std::move(weights)), searches_(static_cast<std::size_t>(threads)) {}

    /// Calls `job(item, search)` for every item. The search is cleared first, so that no result depends on
    /// which thread ran it. Only one thread reports progress.
    void for_each(std::size_t items, const std::function<void(std::size_t, Search&)>& job,
                  const std::function<void(double done)>& on_progress = {}) {
        parallel_for(items, static_cast<int>(searches_.size()), [&](std::size_t item, int thread) {
            if (on_progress && thread == 0)
                on_progress(static_cast<double>(item) / static_cast<double>(items));
            std::optional<Search>& own = searches_[static_cast<std::size_t>(thread)];
            if (!own) own.emplace(weights_, SearchResources{});
            own->clear();
            job(item, *own);
        });
    }

private:
    std::shared_ptr<const Weights> weights_;
    std::vector<std::optional<Search>> searches_;  ///< Each thread makes its own, on first use.
};

}  // namespace outflank
