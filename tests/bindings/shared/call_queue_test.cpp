#include "bindings/shared/call_queue.hpp"

#include <memory>
#include <thread>
#include <vector>

#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("on one worker, a library's urgent call overtakes those that wait, which keep their order") {
    CallQueue queue(1);
    auto running = std::make_unique<CallQueue::Ticket>(queue, CallQueue::Call{});
    running->wait_for_turn();
    std::vector<int> order;
    {
        std::vector<std::jthread> callers;
        for (const int priority : {0, -1, 0, 5, 0}) {
            auto ticket = std::make_unique<CallQueue::Ticket>(queue, CallQueue::Call{.priority = priority});
            const auto number = static_cast<int>(callers.size());
            // NOLINTNEXTLINE(performance-inefficient-vector-operation): there are five.
            callers.emplace_back([&order, number, ticket = std::move(ticket)]() mutable {
                ticket->wait_for_turn();
                order.push_back(number);
                ticket.reset();
            });
        }
        running.reset();
    }
    CHECK(order == std::vector{3, 0, 2, 4, 1});
}

}  // namespace
}  // namespace outflank::test
