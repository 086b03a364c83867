#include "engine/search/time_manager.hpp"

#include <algorithm>
#include <cmath>

#include "engine/search/timing.hpp"

namespace outflank {

TimeManager::Advice TimeManager::advise(Iteration next) const {
    if (reports_.empty() || !limits_.is_open_ended()) return Advice::run;
    if (limits_.clock && !clock_allows(next)) return Advice::stop;
    return next.effort.depth < empties_ && can_afford_the_end() ? Advice::skip : Advice::run;
}

/// How many times an ordinary move's time this one deserves.
double TimeManager::difficulty() const {
    if (!wants_move_only_) return 1;
    const IterationReport& last = reports_.back();
    const double closeness = 8.5 * (1.03 - last.leader_share) * (last.changed_move ? 1.8 : 1.0);
    // At the end of the game moves often tie, and a surer search seldom finds a better one.
    return last.iteration.effort.depth >= empties_ ? std::min(closeness, 2.0) : closeness;
}

/// Whether a selective search to the end of the game is likely to finish, with time in hand.
bool TimeManager::can_afford_the_end() const {
    const IterationReport& last = reports_.back();
    const int depth = last.iteration.effort.depth;
    if (limits_.depth || 2 * depth < empties_ || reports_.size() < 3) return false;

    // Iterations that the table answers from an earlier search are nearly free, and say nothing of later
    // ones.
    const auto measured = static_cast<double>(last.nodes);
    const double nodes = std::max(measured, typical::nodes_to_depth(depth) / 2);
    const double over_four_plies = measured / static_cast<double>(reports_.end()[-3].nodes);
    const double growth = std::clamp(std::pow(over_four_plies, 0.25), 1.3, 1.5);
    const double nodes_to_end = nodes * std::pow(growth, empties_ - plies_that_the_solver_saves - depth);

    constexpr double safety = 2;
    // A node of the solver is much quicker than one of the midgame, but counts the same against a limit.
    constexpr double solver_nodes_per_midgame_node = 6;
    if (limits_.nodes &&
        safety * solver_nodes_per_midgame_node * nodes_to_end > static_cast<double>(*limits_.nodes))
        return false;
    // Only a limit on time may bring the clock in: a limit on nodes alone gives the same answer every time.
    const Seconds time = safety * last.elapsed * nodes_to_end / measured;
    return (!limits_.move_time || time < *limits_.move_time) &&
           (!limits_.clock || time < limits_.clock->target);
}

bool TimeManager::clock_allows(Iteration next) const {
    const TimeShare& share = *limits_.clock;
    const IterationReport& last = reports_.back();
    // However obvious the move, a proof that is this cheap is worth having.
    if (2 * typical::proof_time(empties_, speed_) < share.target) return true;
    if (!has_time_for_iteration(share, last.elapsed, difficulty())) return false;
    if (next.kind == ScoreKind::estimate) return true;

    // A proof costs many times what went before it, and part of one is worth nothing.
    const double exact_over_selective =
        typical::proof_time(empties_, speed_) / typical::selective_solve_time(empties_, speed_);
    constexpr double exact_over_wld = 3;
    double ratio = exact_over_selective;
    if (next.kind == ScoreKind::wld) ratio /= exact_over_wld;
    if (last.iteration.kind == ScoreKind::wld) ratio = exact_over_wld;
    // The table may have answered the iterations so far for nothing, which makes the proof no cheaper.
    const Seconds typical_cost =
        typical::proof_time(empties_, speed_) / (next.kind == ScoreKind::wld ? exact_over_wld : 1);
    return std::max(last.elapsed * ratio, typical_cost / 2) < std::min(2 * share.target, share.most);
}

}  // namespace outflank
