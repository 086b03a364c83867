#include "tools/train/fit.hpp"

#include <cmath>
#include <utility>

#include "engine/eval/evaluate.hpp"

namespace outflank {

double root_mean_square(std::size_t size, const std::function<double(std::size_t)>& value) {
    double squares = 0;
    for (std::size_t i = 0; i < size; ++i) squares += std::pow(value(i), 2);
    return std::sqrt(squares / static_cast<double>(size));
}

Network centred(const Network& network, std::span<const Sample> samples) {
    std::array<std::int64_t, stage_count> shortfalls{};
    std::array<std::int64_t, stage_count> counts{};
    for (const Sample& sample : samples) {
        const std::size_t stage = stage_of(sample.board);
        shortfalls[stage] += (sample.label - static_score(network, IndexedBoard(sample.board))).value;
        ++counts[stage];
    }
    Network::Heads heads = network.heads();
    for (std::size_t stage = 0; stage < stage_count; ++stage) {
        if (counts[stage] == 0) continue;
        std::int32_t& bias = heads.by_stage[stage].output_bias;
        bias =
            static_cast<std::int32_t>(bias + (shortfalls[stage] / counts[stage] << NetworkHead::score_shift));
    }
    return network.with_heads(std::move(heads));
}

double measure_error(const Weights& weights, std::span<const Sample> samples) {
    return root_mean_square(samples.size(), [&](std::size_t i) {
        const Score score = std::visit(
            [&](const auto& evaluation) { return static_score(evaluation, IndexedBoard(samples[i].board)); },
            weights.evaluation);
        return in_discs(score - samples[i].label);
    });
}

}  // namespace outflank
