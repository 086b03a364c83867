#pragma once

#include "engine/eval/policy/policy.hpp"
#include "tools/train/learning/optimisers.hpp"

namespace outflank::trainer {

/// A policy in floating point, which starts blank and is fitted to the `shares` of one batch after another.
class PolicyTrainer {
public:
    PolicyTrainer(Device& device, const Batch& batch);

    /// Returns the batch's cross-entropy, and changes no weight.
    double measure();

    void step(AdamStep for_rows, AdamStep for_heads);

    /// The cross-entropy of the last batch, before its step.
    [[nodiscard]] double error() const;

    [[nodiscard]] Policy policy() const;

    Features features;
    RowParameters rows;
    HeadParameters heads;
    Buffer<MoveShares> shares;

private:
    void differentiate();

    Device& device_;
    const Batch& batch_;
    Buffer<PolicyTables> tables_;
    Buffer<Selection> selections_;
    Buffer<Block> traces_;
    Buffer<float> losses_;
    RowOptimiser row_optimiser_;
    HeadOptimiser head_optimiser_;
};

/// The target is the teacher's value of every move. Without a teacher, it is the move that the game chose.
[[nodiscard]] Policy teach_policy(const Lesson& lesson, const Classroom& room);

}  // namespace outflank::trainer
