#include "engine/search/search_pool.hpp"

#include <algorithm>
#include <utility>

namespace outflank {

SearchPool::Slots::iterator SearchPool::free_slot_for(const PooledSearch* user) {
    const auto last_used_by = [&](const PooledSearch* last) {
        return std::ranges::find_if(
            slots_, [&](const Slot& slot) { return !slot.is_leased && slot.last_user == last; });
    };
    if (const auto own = last_used_by(user); own != slots_.end()) return own;
    if (const auto vacant = last_used_by(nullptr); vacant != slots_.end()) return vacant;
    if (!capacity_ || slots_.size() < *capacity_) return slots_.emplace(slots_.end());
    return std::ranges::find(slots_, false, &Slot::is_leased);
}

void SearchPool::release(Slots::iterator slot, const PooledSearch* user) {
    const std::scoped_lock lock(mutex_);
    slot->last_user = user;
    slot->is_leased = false;
    slots_.splice(slots_.end(), slots_, slot);
    released_.notify_one();
}

void SearchPool::forget(const PooledSearch* user) {
    const std::scoped_lock lock(mutex_);
    const auto slot = std::ranges::find(slots_, user, &Slot::last_user);
    if (slot == slots_.end()) return;
    slot->last_user = nullptr;
    if (!capacity_) slots_.erase(slot);
}

PooledSearch::PooledSearch(std::shared_ptr<SearchPool> pool, std::shared_ptr<const Weights> weights,
                           SearchResources resources)
    : pool_(pool ? std::move(pool) : std::make_shared<SearchPool>()),
      weights_(std::move(weights)),
      resources_(resources) {}

void PooledSearch::lease(const std::function<void(Search&)>& job) {
    std::unique_lock lock(pool_->mutex_);
    SearchPool::Slots::iterator slot;
    while ((slot = pool_->free_slot_for(this)) == pool_->slots_.end()) pool_->released_.wait(lock);
    const bool keeps_table = std::exchange(slot->last_user, nullptr) == this && !wants_clearing_;
    slot->is_leased = true;
    lock.unlock();

    try {
        if (!slot->search || slot->weights != weights_ || slot->resources != resources_) {
            slot->search.emplace(weights_, resources_);
            slot->weights = weights_;
            slot->resources = resources_;
        }
        if (!keeps_table) slot->search->clear();
        wants_clearing_ = false;
        const Seconds before = slot->search->helper_cpu_time();
        job(*slot->search);
        helper_cpu_time_ += slot->search->helper_cpu_time() - before;
    } catch (...) {
        pool_->release(slot, this);
        throw;
    }
    pool_->release(slot, this);
}

SearchResult PooledSearch::run(const Request& request) {
    SearchResult result;
    lease([&](Search& search) { result = search.run(request); });
    return result;
}

}  // namespace outflank
