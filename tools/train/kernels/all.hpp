#pragma once

#include <variant>

#include "tools/train/kernels/adam.hpp"
#include "tools/train/kernels/batch.hpp"
#include "tools/train/kernels/play.hpp"
#include "tools/train/kernels/solver.hpp"

namespace outflank::trainer {

/// Every step that a device can run. The CPU and CUDA are both compiled from this one list.
using Kernel = std::variant<SelectRows, SumRows, RunHead, DifferentiateHead, DifferentiatePolicy,
                            SumChunks<NetworkSlopes>, SumChunks<PolicySlopes>, StepRows<NetworkSlopes>,
                            StepRows<PolicySlopes>, SumSlices, StepHeads, DrawSamples, TakeTeachersScores,
                            ShareByGame, ShareByValue, Expand, TakeChildScores, ChooseAfterOnePly,
                            ListDeeperBoards, ChooseAfterTwoPlies, ChooseExactly, PlayChoices>;

/// A kernel whose items are split further, by the `blocks` of a row. `run<Count>(item, part)` does part
/// number `part`, which has `Count` blocks. A GPU needs many threads, so it gives each one block. The CPU
/// takes `blocks_on_cpu` at a time, which it can keep in its registers.
template <class Any>
concept BlockKernel = requires {
    Any::blocks_on_cpu;
};

}  // namespace outflank::trainer
