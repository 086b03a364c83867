#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "engine/eval/weights.hpp"
#include "tools/train/games.hpp"

namespace outflank {

struct CalibrationOptions {
    int positions = 2000;
    int depth = 10;  ///< The deepest midgame search. Positions with up to twice as many empties are solved.
    std::uint64_t seed = 1;
    int threads = 1;
    std::function<void(double done)> on_progress = [](double) {};
};

/// Searches some of `samples` to every depth, and fits ProbCut's model of how those depths disagree.
[[nodiscard]] ErrorModel calibrate(const std::shared_ptr<const Weights>& weights,
                                   std::span<const Sample> samples, const CalibrationOptions& options);

}  // namespace outflank
