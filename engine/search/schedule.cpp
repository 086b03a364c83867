#include "engine/search/schedule.hpp"

#include <algorithm>
#include <cmath>

#include "engine/search/near_end.hpp"

namespace outflank {
namespace {

/// A step on the way from estimate to proof.
struct Rung {
    Selectivity selectivity;
    int extra_empties;  ///< It gets this many empties further than a proof for the same work.
    int useful_from;    ///< With fewer empties it costs a later iteration more than it saves.
};

constexpr std::array<Rung, 4> ladder{{{Selectivity::p73, 7, 16},
                                      {Selectivity::p87, 5, square_count},
                                      {Selectivity::p95, 3, 22},
                                      {Selectivity::p99, 1, 28}}};

/// Shallower searches are weak opponents by choice, and do not look to the end selectively.
constexpr int least_selective_depth = 8;

/// Two plies at a time, even against a clock: an iteration that is cut short can still change the move.
void add_midgame_iterations(std::vector<Iteration>& iterations, int last_depth, const Limits& limits) {
    for (int depth = 2 + (last_depth % 2); depth <= last_depth; depth += 2) {
        iterations.push_back(
            {{depth, depth <= limits.full_width_depth ? Selectivity::p100 : Selectivity::p73}});
    }
}

/// Whether `wld_empties` is the only limit that applies, so that nothing else would end an exact solve. The
/// last few squares are solved exactly all the same, since that costs nothing and wins discs.
bool asks_for_wld_alone(int empties, const Limits& limits) {
    return !limits.depth && !limits.is_open_ended() && !limits.exact_empties &&
           empties <= limits.wld_empties.value_or(0) && empties > NearEndSolver::most_empties;
}

/// The surest search to the end that the limits allow, if any.
std::optional<Iteration> last_endgame_iteration(int empties, const Limits& limits) {
    const int depth = limits.depth.value_or(greatest_depth);
    const int exact_from = exact_empties_for(depth);
    const Effort proof{empties, Selectivity::p100};
    if (limits.root_window) {
        if (depth < empties) return std::nullopt;
        const bool is_proof = limits.root_window->selectivity == Selectivity::p100;
        return Iteration{{empties, limits.root_window->selectivity},
                         is_proof ? ScoreKind::exact : ScoreKind::estimate,
                         {limits.root_window->alpha, limits.root_window->beta}};
    }
    if (asks_for_wld_alone(empties, limits)) return Iteration{proof, ScoreKind::wld};
    if (empties <= limits.exact_empties.value_or(exact_from)) return Iteration{proof, ScoreKind::exact};
    if (empties <= limits.wld_empties.value_or(exact_from)) return Iteration{proof, ScoreKind::wld};
    const bool may_bridge =
        depth >= least_selective_depth && limits.exact_empties.value_or(exact_from) >= exact_from;
    std::optional<Iteration> last;
    for (const Rung& rung : ladder) {
        if (empties <= depth || (may_bridge && empties <= exact_from + rung.extra_empties))
            last = Iteration{{empties, rung.selectivity}};
    }
    return last;
}

}  // namespace

int exact_empties_for(int depth) {
    if (depth >= greatest_depth) return square_count;
    return std::max(depth, std::min(2 * depth, 10 + depth / 2));
}

bool calls_for_proof(int empties, const Limits& limits) {
    const int exact_from = limits.depth && !limits.is_open_ended() ? exact_empties_for(*limits.depth) : 0;
    return empties <=
           std::max(limits.exact_empties.value_or(exact_from), limits.wld_empties.value_or(exact_from));
}

std::vector<Iteration> plan_iterations(int empties, const Limits& limits) {
    const int depth = limits.depth.value_or(greatest_depth);
    std::vector<Iteration> iterations;
    const std::optional<Iteration> last = last_endgame_iteration(empties, limits);
    if (!last && limits.root_window) {
        add_midgame_iterations(iterations, depth - 2, limits);
        iterations.push_back({{depth, limits.root_window->selectivity},
                              ScoreKind::estimate,
                              {limits.root_window->alpha, limits.root_window->beta}});
        return iterations;
    }
    if (!last) {
        add_midgame_iterations(iterations, depth, limits);
        return iterations;
    }
    // A search that may be cut short takes every step, so that little is lost.
    const bool open_ended = limits.is_open_ended();
    const int to_guide_a_solve = std::min(empties - 10, empties / 2);
    const int cheaper_than_a_solve = std::min(depth, empties - plies_that_the_solver_saves - 2);
    add_midgame_iterations(
        iterations, open_ended ? std::max(to_guide_a_solve, cheaper_than_a_solve) : to_guide_a_solve, limits);
    for (const Rung& rung : ladder) {
        const bool useful = empties >= (open_ended ? ladder.front().useful_from : rung.useful_from);
        if (useful && rung.selectivity < last->effort.selectivity)
            iterations.push_back({{empties, rung.selectivity}, ScoreKind::estimate, last->window});
    }
    if (open_ended && last->kind == ScoreKind::exact && limits.wld_empties.value_or(empties) >= empties) {
        iterations.push_back({last->effort, ScoreKind::wld});
    }
    iterations.push_back(*last);
    return iterations;
}

std::size_t table_room(const SearchRequest& request) {
    const Limits& limits = request.limits;
    const int empties = request.board.empty_count();
    const std::optional<Iteration> last = last_endgame_iteration(empties, limits);
    // A solve grows about 2.6 times with each empty square. A small table is quicker to reach, so a midgame
    // search gets only a few times what it fills.
    const int depth = limits.depth.value_or(greatest_depth);
    const bool is_selective = !limits.root_window && depth > limits.full_width_depth;
    const double for_midgame = is_selective ? 2048 * std::pow(1.44, depth) : 8192 * std::pow(1.5, depth);
    double bytes = last ? std::pow(2.6, empties - 4) : for_midgame;
    bytes *= std::min(request.move_count, 8);
    constexpr double bytes_per_second = 128e6;
    constexpr double bytes_per_node = 16;
    if (limits.move_time) bytes = std::min(bytes, bytes_per_second * limits.move_time->count());
    if (limits.clock) bytes = std::min(bytes, bytes_per_second * limits.clock->target.count());
    if (limits.nodes) bytes = std::min(bytes, bytes_per_node * static_cast<double>(*limits.nodes));
    return static_cast<std::size_t>(std::clamp(bytes, 0x1p16, 0x1p40));
}

}  // namespace outflank
