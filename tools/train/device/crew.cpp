#include "tools/train/device/crew.hpp"

#include <algorithm>

namespace outflank::trainer {

Crew::Crew(int threads) : meeting_(threads) {
    const auto help = [this] {
        for (meeting_.arrive_and_wait(); job_ != nullptr; meeting_.arrive_and_wait()) {
            work();
            meeting_.arrive_and_wait();
        }
    };
    try {
        while (std::ssize(helpers_) + 1 < threads) helpers_.emplace_back(help);
    } catch (...) {
        // Arriving for the missing threads lets the others leave, so that they can be joined.
        std::ignore = meeting_.arrive(threads - std::ssize(helpers_));
        throw;
    }
}

Crew::~Crew() {
    job_ = nullptr;
    meeting_.arrive_and_wait();
}

void Crew::share_out(std::size_t items, const Job& job) {
    if (helpers_.empty()) return job(0, items);
    job_ = &job;
    items_ = items;
    next_ = 0;
    meeting_.arrive_and_wait();
    work();
    meeting_.arrive_and_wait();
}

void Crew::work() {
    constexpr std::size_t ranges_per_thread = 32;
    const std::size_t size = items_ / (ranges_per_thread * (helpers_.size() + 1)) + 1;
    for (std::size_t first = next_.fetch_add(size); first < items_; first = next_.fetch_add(size))
        (*job_)(first, std::min(first + size, items_));
}

}  // namespace outflank::trainer
