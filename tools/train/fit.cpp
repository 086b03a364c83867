#include "tools/train/fit.hpp"

#include <cmath>
#include <utility>

#include "engine/eval/evaluate.hpp"

namespace outflank {

Network centred(const Network& network, std::span<const Sample> samples) {
    std::array<std::int64_t, Network::stages> shortfalls{};
    std::array<std::int64_t, Network::stages> counts{};
    for (const Sample& sample : samples) {
        const std::size_t stage = Network::stage(sample.board);
        shortfalls[stage] += (sample.label - static_score(network, IndexedBoard(sample.board))).value;
        ++counts[stage];
    }
    Network::Heads heads = network.heads();
    for (std::size_t stage = 0; stage < Network::stages; ++stage) {
        if (counts[stage] == 0) continue;
        std::int32_t& bias = heads.by_stage[stage].output_bias;
        bias =
            static_cast<std::int32_t>(bias + (shortfalls[stage] / counts[stage] << NetworkHead::score_shift));
    }
    return network.with_heads(std::move(heads));
}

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
