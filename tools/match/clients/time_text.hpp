#pragma once

#include <cmath>
#include <string>

#include <fmt/format.h>

#include "engine/base/time.hpp"

namespace outflank {

/// Rounds down to whole units, so that an engine is never told of more time than it has. A floating-point
/// error is forgiven: 1.99999999 seconds count as 2.
[[nodiscard]] inline long long whole_units(Seconds time, Seconds unit) {
    return std::llround(std::floor((time + Seconds{1e-7}) / unit));
}

/// Writes `2`, or `2.500` if there is a fraction and the engine takes one.
[[nodiscard]] inline std::string seconds_down(Seconds time, bool with_fraction) {
    const long long milliseconds = whole_units(time, Seconds{0.001});
    if (!with_fraction || milliseconds % 1000 == 0) return fmt::to_string(milliseconds / 1000);
    return fmt::format("{}.{:03}", milliseconds / 1000, milliseconds % 1000);
}

}  // namespace outflank
