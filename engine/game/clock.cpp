#include "engine/game/clock.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace outflank {

void Clock::spend(Seconds time) {
    run_down(time);
    if (remaining_ < Seconds{0}) return;
    remaining_ += control_.increment;
    if (moves_due_ <= 0) return;
    if (--moves_due_ == 0) {
        remaining_ = control_.overtime;
        moves_due_ = control_.overtime_moves;
    }
}

void Clock::correct(Seconds remaining, int moves_due) {
    // Referees report whole seconds, and some round up. Then our own, finer count is the safer one.
    const bool is_rounded_up =
        moves_due == moves_due_ && remaining > remaining_ && remaining < remaining_ + Seconds{1};
    if (!is_rounded_up) remaining_ = remaining;
    moves_due_ = moves_due;
    in_overtime_ = moves_due > 0;
    run_down(Seconds{0});
}

std::string format_clock(Seconds time) {
    const long seconds = std::max(0L, std::lround(std::ceil(time.count())));
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

}  // namespace outflank
