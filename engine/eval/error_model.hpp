#pragma once

#include <array>
#include <cstddef>

namespace outflank {

/// The usual error of a shallow search against a deeper one, which sets ProbCut's margins. It is fitted for
/// each weights file.
struct ErrorModel {
    static constexpr std::size_t term_count = 7;
    using Terms = std::array<double, term_count>;

    /// Two searches of one position. A `deep` that equals `empties` runs to the end of the game.
    struct Pair {
        int empties;
        int shallow;
        int deep;

        [[nodiscard]] Terms terms() const;
    };

    // The logarithm of the deviation is linear in the terms. Until a fit, it is e^2, a cautious 7 discs.
    Terms factors{2.0};

    /// Version 1 of the weights file has room for a second model, which no search reads.
    Terms reserved{2.0};

    /// The standard deviation of the difference, in discs.
    [[nodiscard]] double deviation(Pair pair) const;
};

}  // namespace outflank
