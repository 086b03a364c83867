#include "engine/search/probcut.hpp"

#include <algorithm>
#include <cmath>

namespace outflank {
namespace {

/// About half of a midgame search. A solve is so much cheaper a ply that its probe must be shallower.
int probe_depth(int empties, int depth) {
    return std::max(0, depth == empties ? (empties - 12) / 3 : (11 * depth - 6) / 20);
}

}  // namespace

ProbCut::ProbCut(const ErrorModel& errors) {
    for (int empties = 1; empties <= square_count; ++empties) {
        for (int depth = 1; depth <= empties; ++depth) {
            Step& step = steps_[static_cast<std::size_t>(empties)][static_cast<std::size_t>(depth)];
            step.depth = probe_depth(empties, depth);
            const double deviation =
                errors.deviation({.empties = empties, .shallow = step.depth, .deep = depth});
            for (std::size_t level = 0; level < step.margins.size(); ++level) {
                const double margin = selectivity_levels[level].deviations * deviation * steps_per_disc;
                step.margins[level] = static_cast<std::int16_t>(std::lround(margin));
            }
        }
    }
}

}  // namespace outflank
