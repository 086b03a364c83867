#include "engine/query/batch_runner.hpp"

#include <atomic>
#include <numeric>

#include <doctest/doctest.h>

#include "engine/base/error.hpp"
#include "tests/support/waiting.hpp"

namespace outflank::test {
namespace {

void work_until_stopped(const BatchWorker& worker) {
    while (!worker.stop.stop_requested()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

/// Keeps a worker busy until the owner 1 is cancelled.
void occupy_a_worker(BatchRunner& runner) {
    runner.submit({.share = {}, .work = work_until_stopped, .owner = 1});
    wait_until([&] { return runner.load().waiting == 0; });
}

TEST_CASE("jobs that run side by side get equal parts of the threads and the hash") {
    const auto share = [](std::size_t jobs, ThreadUse use) {
        const Resources part = resources_per_job({.threads = 8, .hash_mebibytes = 64}, jobs, use);
        return std::pair(part.threads, part.hash_mebibytes);
    };
    CHECK(share(100, ThreadUse::divided) == std::pair(1, 8));
    CHECK(share(2, ThreadUse::divided) == std::pair(4, 32));
    CHECK(share(2, ThreadUse::one_on_each) == std::pair(1, 32));
    CHECK(share(100, ThreadUse::all_on_each) == std::pair(8, 64));
}

TEST_CASE("a higher priority leaves the queue first, and equal ones keep their order") {
    std::string order;
    BatchRunner runner(1);
    occupy_a_worker(runner);
    for (const auto& task : {std::pair('a', 0), {'b', -1}, {'c', 5}, {'d', 0}, {'e', 5}})
        runner.submit({.share = {},
                       .work = [&order, task](const BatchWorker&) { order += task.first; },
                       .priority = task.second});
    runner.cancel(1);
    runner.wait_until_idle();
    CHECK(order == "ceadb");
}

TEST_CASE("all of an owner's waiting tasks can be cancelled, and run although no worker is free") {
    std::atomic<int> stopped = 0;
    const auto work = [&](const BatchWorker& worker) { stopped += worker.stop.stop_requested() ? 1 : 0; };
    BatchRunner runner(1);
    occupy_a_worker(runner);
    for (const std::uint64_t owner : {2U, 3U, 2U}) runner.submit({.share = {}, .work = work, .owner = owner});
    CHECK(runner.cancel(2) == 2);
    wait_until([&] { return stopped == 2; });
    CHECK(runner.load().waiting == 1);
}

TEST_CASE("items are published in order, although the first is the last to finish") {
    constexpr std::size_t count = 50;
    std::atomic<std::size_t> done = 0;
    std::vector<std::size_t> published;
    BatchRunner(3).run_in_order(
        count, {},
        [&](std::size_t item, const BatchWorker&) {
            while (item == 0 && done < count - 1) std::this_thread::yield();
            ++done;
        },
        [&](std::size_t item) { published.push_back(item); });
    std::vector<std::size_t> expected(count);
    std::iota(expected.begin(), expected.end(), 0);
    CHECK(published == expected);
}

TEST_CASE("a stop publishes the running items and drops the rest") {
    std::stop_source stop;
    std::atomic<int> started = 0;
    int published = 0;
    BatchRunner(2).run_in_order(
        10, {},
        [&](std::size_t, const BatchWorker& worker) {
            if (++started == 2) stop.request_stop();
            work_until_stopped(worker);
        },
        [&](std::size_t) { ++published; }, stop.get_token());
    CHECK(started == 2);
    CHECK(published == 2);
}

TEST_CASE("a failure stops the other items, publishes nothing more, and reaches the caller") {
    int published = 0;
    const auto work = [](std::size_t item, const BatchWorker& worker) {
        if (item > 0) work_until_stopped(worker);
    };
    const auto publish = [&](std::size_t) {
        ++published;
        throw Error("the disk is full");
    };
    CHECK_THROWS_WITH(BatchRunner(2).run_in_order(10, {}, work, publish), "the disk is full");
    CHECK(published == 1);
    const auto fail = [](std::size_t, const BatchWorker&) { throw Error("no memory"); };
    CHECK_THROWS_WITH(BatchRunner(2).run_in_order(10, {}, fail, publish), "no memory");
}

}  // namespace
}  // namespace outflank::test
