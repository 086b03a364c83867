#include <doctest/doctest.h>

#include "engine/base/values.hpp"

namespace outflank::test {
namespace {

TEST_CASE("a duration has seconds, and may have minutes, hours and days") {
    CHECK(to_seconds("90") == Seconds{90});
    CHECK(to_seconds(" 1:30.5") == Seconds{90.5});
    CHECK(to_seconds("2:00:01") == Seconds{7201});
    CHECK(to_seconds("1.02:00:00") == std::chrono::hours(26));
    for (const char* bad : {"", ":", "1:", "-1", "1:-1", "1:2:3:4", "x", "1e99", "1000.0:00", "-1.0:00"})
        CHECK_FALSE(to_seconds(bad));
    CHECK(parse_seconds("5:00", Seconds{300}) == Seconds{300});
    CHECK_THROWS_WITH(std::ignore = parse_seconds("5:01", Seconds{300}), doctest::Contains("up to 300"));
}

}  // namespace
}  // namespace outflank::test
