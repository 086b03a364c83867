#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "engine/eval/counts.hpp"
#include "engine/eval/patterns.hpp"

namespace outflank {

/// The evaluation of Jonathan Kreuzer's Pointy Stone 3: a sum of learned pattern values, with a table
/// for each of seven stages. The corner patterns carry *flags*, facts that their squares cannot show.
class Pointy {
public:
    static constexpr std::size_t stages = 7;

    /// The weights that one pattern uses. If a flag is set, `flagged` is a correction to add to the
    /// `plain` weight; otherwise the two are the same, and count once.
    struct Term {
        int plain;
        int flagged;
    };

    /// It looks at the first so many of `patterns`.
    static constexpr std::size_t patterns_used = 50;

    /// Four edges use one of their two patterns each; the move counts add two terms and the empties one.
    static constexpr std::size_t term_count = patterns_used - 4 + 3;

    /// As stored in a file: a table of `weights_per_stage()` Scores for each stage.
    using Parameters = std::vector<std::int16_t>;

    explicit Pointy(Parameters parameters);

    [[nodiscard]] const Parameters& parameters() const { return weights_; }
    [[nodiscard]] static std::size_t weights_per_stage();

    [[nodiscard]] static std::size_t stage(Board board) {
        return static_cast<std::size_t>(std::clamp(board.empty_count() - 4, 0, 48)) / 7;
    }

    /// The position's weights within its stage's table. The last three are those of `extra_rows`.
    [[nodiscard]] static std::array<Term, term_count> terms(const IndexedBoard& node, Mobility mobility);

    /// See `Tempo`. None has been measured for these patterns.
    [[nodiscard]] static constexpr Score tempo(int /*empties*/) { return {0}; }

    /// It is defined in evaluate.cpp, which is compiled for each instruction set.
    OUTFLANK_KERNEL [[nodiscard]] Score evaluate(const IndexedBoard& node, Mobility mobility) const;

private:
    Parameters weights_;
};

}  // namespace outflank
