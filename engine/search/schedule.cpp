#include "engine/search/schedule.hpp"

#include <algorithm>
#include <cmath>

namespace outflank {
namespace {

/// A step on the way from estimate to proof.
struct Rung {
    Confidence confidence;
    int extra_reach;  ///< It gets this many empties further than a proof for the same work.
    int useful_from;  ///< With fewer empties it costs a later pass more than it saves.
};

constexpr std::array<Rung, 4> ladder{{{Confidence::bold, 7, 16},
                                      {Confidence::fair, 5, square_count},
                                      {Confidence::firm, 3, 22},
                                      {Confidence::strict, 1, 28}}};

/// Shallower searches are weak opponents by choice, and do not look to the end selectively.
constexpr int least_selective_depth = 8;

/// Two plies at a time, even against a clock: a pass that is cut short can still change the move.
void add_midgame_passes(std::vector<Pass>& passes, int last_depth, const Limits& limits) {
    for (int depth = 2 + (last_depth % 2); depth <= last_depth; depth += 2) {
        passes.push_back(
            {{depth, depth <= limits.full_width_depth ? Confidence::certain : Confidence::bold}});
    }
}

/// The surest search to the end that the limits allow, if any.
std::optional<Pass> last_endgame_pass(int empties, const Limits& limits) {
    const int depth = limits.depth.value_or(greatest_depth);
    const int reach = exact_empties_for(depth);
    const Effort proof{empties, Confidence::certain};
    if (empties <= limits.exact_empties.value_or(reach)) return Pass{proof, ScoreKind::exact};
    if (empties <= limits.wld_empties.value_or(reach)) return Pass{proof, ScoreKind::wld};
    const bool may_bridge = depth >= least_selective_depth && limits.exact_empties.value_or(reach) >= reach;
    std::optional<Pass> last;
    for (const Rung& rung : ladder) {
        if (empties <= depth || (may_bridge && empties <= reach + rung.extra_reach))
            last = Pass{{empties, rung.confidence}};
    }
    return last;
}

}  // namespace

int exact_empties_for(int depth) {
    if (depth >= greatest_depth) return square_count;
    return std::max(depth, std::min(2 * depth, 10 + depth / 2));
}

bool calls_for_proof(int empties, const Limits& limits) {
    const int reach = limits.depth && !limits.is_open_ended() ? exact_empties_for(*limits.depth) : 0;
    return empties <= std::max(limits.exact_empties.value_or(reach), limits.wld_empties.value_or(reach));
}

std::vector<Pass> plan_passes(int empties, const Limits& limits) {
    const int depth = limits.depth.value_or(greatest_depth);
    std::vector<Pass> passes;
    const std::optional<Pass> last = last_endgame_pass(empties, limits);
    if (!last) {
        add_midgame_passes(passes, depth, limits);
        return passes;
    }
    add_midgame_passes(passes, std::min(empties - 10, empties / 2), limits);
    // A search that may be cut short climbs every rung, so that little is lost.
    const bool open_ended = limits.is_open_ended();
    for (const Rung& rung : ladder) {
        const bool useful = empties >= (open_ended ? ladder.front().useful_from : rung.useful_from);
        if (useful && rung.confidence < last->effort.confidence)
            passes.push_back({{empties, rung.confidence}});
    }
    if (open_ended && last->kind == ScoreKind::exact && limits.wld_empties.value_or(empties) >= empties) {
        passes.push_back({last->effort, ScoreKind::wld});
    }
    passes.push_back(*last);
    return passes;
}

std::size_t table_room(const Request& request) {
    const Limits& limits = request.limits;
    const int empties = request.board.empty_count();
    const std::optional<Pass> last = last_endgame_pass(empties, limits);
    // A solve grows about 2.6 times with each empty square, and a midgame search at most 1.5 times with each
    // ply.
    double bytes =
        last ? std::pow(2.6, empties - 4) : 8192 * std::pow(1.5, limits.depth.value_or(greatest_depth));
    bytes *= std::min(request.move_count, 8);
    constexpr double bytes_per_second = 128e6;
    constexpr double bytes_per_node = 16;
    if (limits.move_time) bytes = std::min(bytes, bytes_per_second * limits.move_time->count());
    if (limits.clock) bytes = std::min(bytes, bytes_per_second * limits.clock->target.count());
    if (limits.nodes) bytes = std::min(bytes, bytes_per_node * static_cast<double>(*limits.nodes));
    return static_cast<std::size_t>(std::clamp(bytes, 0x1p16, 0x1p40));
}

}  // namespace outflank
