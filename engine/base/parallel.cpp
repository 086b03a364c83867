#include "engine/base/parallel.hpp"

#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace outflank {

void parallel_for(std::size_t items, int threads, const std::function<void(std::size_t, int)>& job) {
    std::atomic<std::size_t> next = 0;
    std::exception_ptr failure;
    std::mutex failure_mutex;
    const auto work = [&](int thread) {
        try {
            for (std::size_t item = next++; item < items; item = next++) job(item, thread);
        } catch (...) {
            next = items;
            const std::scoped_lock lock(failure_mutex);
            if (!failure) failure = std::current_exception();
        }
    };
    {
        std::vector<std::jthread> others;
        for (int thread = 1; thread < threads && static_cast<std::size_t>(thread) < items; ++thread) {
            others.emplace_back(work, thread);
        }
        work(0);
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace outflank
