#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>

#include "engine/search/search.hpp"

namespace outflank {

class PooledSearch;

/// The threads and tables of a process, which any number of callers share through a PooledSearch each.
class SearchPool {
public:
    /// With a capacity, there are never more searches than that, and they outlast their users. Without one,
    /// each user has a search to itself for as long as it lives.
    explicit SearchPool(std::optional<std::size_t> capacity = std::nullopt) : capacity_(capacity) {}

private:
    friend class PooledSearch;

    struct Slot {
        const PooledSearch* last_user = nullptr;
        bool is_leased = false;
        std::shared_ptr<const Weights> weights{};
        SearchResources resources{};
        std::optional<Search> search{};
    };
    using Slots = std::list<Slot>;

    [[nodiscard]] Slots::iterator free_slot_for(const PooledSearch* user);
    void release(Slots::iterator slot, const PooledSearch* user);
    void forget(const PooledSearch* user);

    std::optional<std::size_t> capacity_;
    std::mutex mutex_;
    std::condition_variable released_;
    Slots slots_;  ///< The least recently used comes first.
};

/// Stands in for a Search, and leases one from a pool for each run. It finds the table as it left it, or
/// empty if another user has had it since: nothing that one user learns ever reaches another.
class PooledSearch {
public:
    /// Without a pool, it makes one for itself.
    PooledSearch(std::shared_ptr<SearchPool> pool, std::shared_ptr<const Weights> weights,
                 SearchResources resources);
    PooledSearch(const PooledSearch&) = delete;
    PooledSearch& operator=(const PooledSearch&) = delete;
    ~PooledSearch() { pool_->forget(this); }

    /// Waits until the pool has a search free, and holds it while `job` runs.
    void lease(const std::function<void(Search&)>& job);

    [[nodiscard]] SearchResult run(const Request& request);
    void clear() { wants_clearing_ = true; }
    [[nodiscard]] Seconds helper_cpu_time() const { return helper_cpu_time_; }

private:
    std::shared_ptr<SearchPool> pool_;
    std::shared_ptr<const Weights> weights_;
    SearchResources resources_;
    bool wants_clearing_ = false;
    Seconds helper_cpu_time_{0};
};

}  // namespace outflank
