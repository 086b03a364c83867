#include "engine/search/probcut.hpp"

#include <algorithm>
#include <cmath>

namespace outflank {
namespace {

/// About half of the search that it stands in for, whether or not that reaches the end of the game.
int probe_depth(int depth) {
    return (11 * depth - 6) / 20;
}

}  // namespace

ProbCut::ProbCut(const ErrorModel& errors) {
    for (int empties = 1; empties <= square_count; ++empties) {
        for (int depth = 1; depth <= empties; ++depth) {
            Step& step = steps_[static_cast<std::size_t>(empties)][static_cast<std::size_t>(depth)];
            step.depth = probe_depth(depth);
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
