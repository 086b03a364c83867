#include "tools/train/fit.hpp"

#include <cmath>

#include "engine/eval/evaluate.hpp"

namespace outflank {

double measure_error(const Weights& weights, std::span<const Sample> samples) {
    double squared_error = 0;
    for (const Sample& sample : samples) {
        const Score score = std::visit(
            [&](const auto& evaluation) { return static_score(evaluation, IndexedBoard(sample.board)); },
            weights.evaluation);
        squared_error += std::pow(in_discs(score - sample.label), 2);
    }
    return std::sqrt(squared_error / static_cast<double>(samples.size()));
}

}  // namespace outflank
