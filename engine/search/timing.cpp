#include "engine/search/timing.hpp"

#include <algorithm>

namespace outflank {
namespace {

/// Kept back for pipes, the referee and a busy machine.
constexpr Seconds reserve{0.1};
constexpr double usable_share = 0.95;

// What a move needs, as a fraction of `typical::selective_solve_time`. That time is for an empty table. In a
// game, earlier searches have filled the table, so a move needs less.
constexpr double part_for_a_hard_move = 0.5;
constexpr double part_for_a_usual_move = 0.06;

/// Most moves stop well short of their target, so the targets may add up to more than the clock.
constexpr double overbooking = 1.2;

/// How much a move deserves, where an ordinary one gets `usual` time. The longer the clock, the earlier in
/// the game a search sees to the end, and from there on more time buys less and less.
double importance(int empties, Seconds usual, double speed, double part_of_a_solve) {
    const double for_a_proof = std::clamp(2 * typical::proof_time(empties, speed) / usual, 0.01, 0.07);
    const double to_see_the_end = part_of_a_solve * typical::selective_solve_time(empties, speed) / usual;
    return std::clamp(to_see_the_end, for_a_proof, empties > 44 ? 0.65 : 1.1);
}

/// What may be spent of time that is renewed, such as an increment or a period of overtime.
Seconds usable(Seconds time) {
    return std::max(time * usable_share - std::min(reserve, time / 2), Seconds{0});
}

/// What may be spent of time that must last the game. Each move asks again, so a reserve that shrank with
/// the clock would be gone by the endgame, where one stall of the machine would then lose on time.
Seconds usable_for_the_game(Seconds time) {
    return std::max({time * usable_share - reserve, time / 18, Seconds{0}});
}

}  // namespace

TimeShare share_of(const Clock& clock, int empties, double speed) {
    const TimeControl& control = clock.control();
    const Seconds left =
        clock.moves_due() > 0 ? usable(clock.remaining()) : usable_for_the_game(clock.remaining());
    constexpr int empties_solved_at_once = 24;
    const Seconds usual = std::max(left, Seconds{1e-6}) / std::max(2, (empties - empties_solved_at_once) / 2);
    // This move may turn out hard, but time is kept back only for what later moves usually take.
    const double own_importance = importance(empties, usual, speed, part_for_a_hard_move);
    double all_importance = 0;
    int moves = 0;
    for (int later = empties; later > 0 && (clock.moves_due() == 0 || moves < clock.moves_due());
         later -= 2, ++moves) {
        all_importance +=
            moves == 0 ? own_importance : importance(later, usual, speed, part_for_a_usual_move);
    }
    const Seconds share =
        moves == 0 ? left : left * std::min(overbooking * own_importance / all_importance, 1.0);
    // Main time can be used to the full if renewable overtime follows it.
    const bool overtime_follows = !clock.in_overtime() && control.overtime_moves > 0;
    const Seconds fallback =
        overtime_follows ? usable(control.overtime) / control.overtime_moves : Seconds{0};
    const Seconds target = share + usable(control.increment) + fallback;
    const Seconds most = std::min(4 * target, (moves > 1 ? left * 0.6 : left) + fallback);
    return {.target = std::min(target, most),
            .most = most,
            .least = clock.moves_due() == 1 ? std::min(target, most) : fallback,
            .whole = clock};
}

std::optional<Seconds> time_allowed(const Limits& limits) {
    if (!limits.clock) return limits.move_time;
    return std::min(limits.clock->most, limits.move_time.value_or(limits.clock->most));
}

bool has_time_for_iteration(const TimeShare& share, Seconds elapsed, double difficulty) {
    // An iteration takes about as long as all those before it.
    return elapsed < 0.6 * std::max(share.target * difficulty, share.least);
}

int expected_depth(const Limits& limits) {
    constexpr double slow_core = 2e6;
    int depth = limits.depth.value_or(greatest_depth);
    const auto keep_within = [&](double nodes) { depth = std::min(depth, typical::depth_within(nodes)); };
    if (limits.nodes) keep_within(static_cast<double>(*limits.nodes));
    if (limits.move_time) keep_within(limits.move_time->count() * slow_core);
    if (limits.clock) keep_within(limits.clock->target.count() * slow_core);
    if (!limits.depth && !limits.is_open_ended()) keep_within(default_time.target.count() * slow_core);
    return depth;
}

}  // namespace outflank
