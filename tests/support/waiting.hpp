#pragma once

#include <chrono>
#include <functional>
#include <thread>

#include <doctest/doctest.h>

#include "engine/base/time.hpp"

namespace outflank::test {

/// Polls `condition`, and fails the test if it stays false.
inline void wait_until(const std::function<bool()>& condition) {
    for (const Stopwatch waited; !condition(); std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
        if (waited.elapsed() > std::chrono::minutes(5)) FAIL("the awaited condition never came true");
    }
}

}  // namespace outflank::test
