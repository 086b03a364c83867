#include "bindings/shared/call_queue.hpp"

#include <algorithm>
#include <utility>

namespace outflank {

CallQueue::Ticket::Ticket(CallQueue& queue, Call call) : queue_(queue) {
    const std::scoped_lock lock(queue_.mutex_);
    const auto is_less_urgent = [&](const Entry& entry) { return entry.call.priority < call.priority; };
    const auto place = std::ranges::find_if(queue_.entries_, is_less_urgent);
    entry_ = queue_.entries_.insert(place, {std::move(call)});
}

CallQueue::Ticket::~Ticket() {
    const std::scoped_lock lock(queue_.mutex_);
    if (entry_->has_worker) ++*queue_.free_workers_;
    queue_.entries_.erase(entry_);
    queue_.changed_.notify_all();
}

void CallQueue::Ticket::wait_for_turn() {
    std::unique_lock lock(queue_.mutex_);
    if (!queue_.free_workers_) return;
    entry_->has_worker = queue_.changed_.wait(lock, entry_->call.stop.get_token(), [&] {
        return *queue_.free_workers_ > 0 &&
               std::ranges::find_if(queue_.entries_, &Entry::is_waiting) == entry_;
    });
    if (entry_->has_worker) --*queue_.free_workers_;
    entry_->is_waiting = false;
    queue_.changed_.notify_all();
}

std::size_t CallQueue::cancel(const void* caller, std::optional<std::string_view> name) {
    const std::scoped_lock lock(mutex_);
    std::size_t found = 0;
    // NOLINTNEXTLINE(misc-const-correctness): libc++ has no const request_stop.
    for (Entry& entry : entries_) {
        if (entry.call.caller != caller || (name && entry.call.name != *name)) continue;
        if (entry.call.stop.request_stop()) ++found;
    }
    return found;
}

}  // namespace outflank
