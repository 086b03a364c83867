#pragma once

#include <array>
#include <optional>

#include "engine/eval/error_model.hpp"
#include "engine/search/window.hpp"

namespace outflank {

/// Multi-ProbCut: if a shallow *probe* clears the bound by several times its usual error, the deep search
/// would very likely agree, and is skipped.
class ProbCut {
public:
    explicit ProbCut(const ErrorModel& errors);

    struct Probe {
        int depth;
        Score high_margin;  ///< How far above the bound a probe must come, to cut on the high side.
        Score low_margin;
    };

    [[nodiscard]] Probe probe(int empties, Effort effort) const {
        const Step& step = steps_[static_cast<std::size_t>(empties)][static_cast<std::size_t>(effort.depth)];
        const auto [high, low] = step.margins[static_cast<std::size_t>(effort.selectivity)];
        return {step.depth, Score{high}, Score{low}};
    }

private:
    struct Step {
        int depth;
        std::array<std::array<std::int16_t, 2>, selectivity_levels.size() - 1> margins;  ///< High, then low.
    };

    std::array<std::array<Step, square_count + 1>, square_count + 1> steps_{};  ///< By empties, then depth.
};

}  // namespace outflank
