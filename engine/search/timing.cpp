#include "engine/search/timing.hpp"

#include <algorithm>

namespace outflank {
namespace {

/// Kept back for pipes, the referee and a busy machine.
constexpr Seconds reserve{0.1};
constexpr double usable_share = 0.95;

/// How much a move deserves. Games are decided in the late midgame, and the last moves are solved at once.
double importance(int empties) {
    if (empties > 44) return 0.7;
    if (empties > 24) return 1.2;
    if (empties > 19) return 0.9;
    return empties > 14 ? 0.3 : 0.03;
}

Seconds usable(Seconds time) {
    return std::max(time * usable_share - std::min(reserve, time / 2), Seconds{0});
}

}  // namespace

TimeShare share_of(const Clock& clock, int empties) {
    const TimeControl& control = clock.control();
    const Seconds left = usable(clock.remaining());
    double all_importance = 0;
    int moves = 0;
    for (int later = empties; later > 0 && (clock.moves_due() == 0 || moves < clock.moves_due());
         later -= 2, ++moves) {
        all_importance += importance(later);
    }
    const Seconds share = moves == 0 ? left : left * importance(empties) / all_importance;
    // Main time can be used to the full if renewable overtime follows it.
    const bool overtime_follows = !clock.in_overtime() && control.overtime_moves > 0;
    const Seconds fallback =
        overtime_follows ? usable(control.overtime) / control.overtime_moves : Seconds{0};
    const Seconds target = share + usable(control.increment) + fallback;
    const Seconds most = std::min(3 * target, (moves > 1 ? left * 0.6 : left) + fallback);
    return {.target = std::min(target, most), .most = most};
}

std::optional<Seconds> time_allowed(const Limits& limits) {
    if (!limits.clock) return limits.move_time;
    return std::min(limits.clock->most, limits.move_time.value_or(limits.clock->most));
}

bool has_time_for_iteration(TimeShare share, Seconds elapsed, bool unsettled) {
    // A pass takes about as long as all those before it.
    return elapsed < share.target * (unsettled ? 1.1 : 0.6);
}

}  // namespace outflank
