#pragma once

#include <atomic>
#include <barrier>
#include <cstddef>
#include <functional>
#include <thread>
#include <vector>

namespace outflank::trainer {

/// Threads that stay ready for the next loop. The trainer's loops are too short to start threads for each.
class Crew {
public:
    /// The caller of `share_out` counts as one of the threads.
    explicit Crew(int threads);
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    ~Crew();

    using Job = std::function<void(std::size_t first, std::size_t end)>;

    /// Calls `job` for ranges that together cover the items. The job must not throw.
    void share_out(std::size_t items, const Job& job);

private:
    void work();

    std::barrier<> meeting_;
    const Job* job_ = nullptr;  ///< If it is null after a meeting, the helpers leave.
    std::size_t items_ = 0;
    std::atomic<std::size_t> next_ = 0;
    std::vector<std::jthread> helpers_;
};

}  // namespace outflank::trainer
