#include "engine/eval/error_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace outflank {

ErrorModel::Terms ErrorModel::Pair::terms() const {
    const double phase = empties / 30.0 - 1.0;
    const double sight = std::log(2.0 + shallow);
    const double gap = 1.0 / std::sqrt(deep - shallow);
    return {1.0, phase, phase * phase, sight, phase * sight, gap, phase * gap};
}

double ErrorModel::deviation(Pair pair) const {
    const Terms terms = pair.terms();
    const double discs = std::exp(std::inner_product(terms.begin(), terms.end(), factors.begin(), 0.0));
    return std::isnan(discs) ? 64.0 : std::clamp(discs, 0.25, 64.0);
}

}  // namespace outflank
