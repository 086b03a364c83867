#include "engine/search/probcut.hpp"

#include <algorithm>
#include <cmath>

namespace outflank {
namespace {
TUNE(PD_MUL, 40);
TUNE(PD_SUB, 30);
TUNE(PE_BASE, 12);
TUNE(PE_DIV, 3);

int probe_depth(int empties, int depth) {
    if (depth == empties) return std::max(0, (empties - PE_BASE) / PE_DIV);
    return std::max(0, (depth * PD_MUL - PD_SUB) / 100);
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
                const double margin = confidence_levels[level].deviations * deviation * steps_per_disc;
                step.margins[level] = static_cast<std::int16_t>(std::lround(margin));
            }
        }
    }
}

}  // namespace outflank
