#pragma once

#include <span>

#include "tools/train/learning/optimisers.hpp"

namespace outflank::trainer {

/// Fits a network's scores to the targets of one batch after another.
class NetworkTrainer {
public:
    NetworkTrainer(Device& device, FloatNetwork& network, const Batch& batch);

    void step(AdamStep for_rows, AdamStep for_heads);

    /// The root-mean-square error of the last batch, before its step.
    [[nodiscard]] double error() const;

private:
    Device& device_;
    FloatNetwork& network_;
    const Batch& batch_;
    ForwardPass pass_;
    Buffer<float> scores_;
    Buffer<Block> sum_slopes_;
    RowOptimiser rows_;
    HeadOptimiser heads_;
};

/// Leaves the network settled, and returns its error in discs at the end of the lesson.
double teach_network(FloatNetwork& network, const Lesson& lesson, const Classroom& room);

/// The network's score of each sample, in discs.
[[nodiscard]] std::vector<float> scores_of(Device& device, const FloatNetwork& network,
                                           std::span<const Sample> samples);

}  // namespace outflank::trainer
