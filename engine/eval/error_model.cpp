#include "engine/eval/error_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace outflank {

ErrorModel::Terms ErrorModel::Pair::terms() const {
    // Solves are only sampled where they are quick, and a curve must not be trusted beyond its data.
    constexpr int most_solved_empties = 24;
    const double phase = (is_solve() ? std::min(empties, most_solved_empties) : empties) / 30.0 - 1.0;
    const double sight = std::log(2.0 + shallow);
    if (is_solve()) return {1.0, phase, phase * phase, shallow / 8.0, phase * shallow / 8.0, 0.0, 0.0};
    const double gap = 1.0 / std::sqrt(deep - shallow);
    return {1.0, phase, phase * phase, sight, phase * sight, gap, phase * gap};
}

double ErrorModel::deviation(Pair pair) const {
    const Terms terms = pair.terms();
    const Terms& factors = pair.is_solve() ? endgame : midgame;
    const double discs = std::exp(std::inner_product(terms.begin(), terms.end(), factors.begin(), 0.0));
    return std::isnan(discs) ? 64.0 : std::clamp(discs, 0.25, 64.0);
}

}  // namespace outflank
