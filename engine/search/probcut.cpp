#include "engine/search/probcut.hpp"

#include <algorithm>
#include <cmath>

namespace outflank {
namespace {

/// A probe is a little over half as deep as the search that it stands in for.
int probe_depth(int depth, int empties) {
    const int twentieths = depth == empties ? 11 : 12;
    return (twentieths * depth - 6) / 20;
}

struct MarginFactors {
    double high;
    double low;
};

/// In the midgame, the high margin is narrower than the low one, and both shrink as the depth grows. A search
/// to the end keeps the plain margins, because its result states how sure it is.
MarginFactors margin_factors(int depth, int empties) {
    if (depth == empties) return {1, 1};
    if (depth == 1) return {1.3, 1.3};
    if (depth <= 3) return {1.01, 1.59};
    return depth <= 8 ? MarginFactors{0.94, 1.46} : MarginFactors{0.55, 0.85};
}

}  // namespace

ProbCut::ProbCut(const ErrorModel& errors) {
    for (int empties = 1; empties <= square_count; ++empties) {
        for (int depth = 1; depth <= empties; ++depth) {
            Step& step = steps_[static_cast<std::size_t>(empties)][static_cast<std::size_t>(depth)];
            step.depth = probe_depth(depth, empties);
            const double deviation =
                errors.deviation({.empties = empties, .shallow = step.depth, .deep = depth});
            const MarginFactors factors = margin_factors(depth, empties);
            for (std::size_t level = 0; level < step.margins.size(); ++level) {
                const double margin = selectivity_levels[level].deviations * deviation * steps_per_disc;
                const auto scaled = [&](double factor) {
                    return static_cast<std::int16_t>(
                        std::lround(std::min<double>(factor * margin, INT16_MAX)));
                };
                step.margins[level] = {scaled(factors.high), scaled(factors.low)};
            }
        }
    }
}

}  // namespace outflank
