#pragma once

#include <algorithm>
#include <optional>

#include "engine/game/clock.hpp"

namespace outflank {

/// The time for one move of an engine that keeps no clock, so that the referee must stop its search.
struct Pace {
    Seconds usual;
    Seconds most;
};

/// Shares the clock evenly among the moves that remain until any engine solves the game at once. Our own time
/// manager is not used, because it is tuned to our search. Empty if there is no limit on time.
[[nodiscard]] inline std::optional<Pace> pace_of(const std::optional<Clock>& clock,
                                                 std::optional<Seconds> move_time, int empties) {
    if (!clock) return move_time ? std::optional(Pace{*move_time, *move_time}) : std::nullopt;
    constexpr int empties_solved_at_once = 12;
    const int moves_to_go = std::max(4, (empties - empties_solved_at_once) / 2 + 1);
    const Seconds half = clock->remaining() / 2;
    const Seconds cap = std::min(half, move_time.value_or(half));
    const Seconds share = clock->remaining() / moves_to_go + clock->control().increment;
    return Pace{.usual = std::min(share, cap), .most = std::min(2 * share, cap)};
}

}  // namespace outflank
