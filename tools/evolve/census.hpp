#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/evolve/breeding.hpp"

namespace outflank {

/// The statistics of one generation.
struct Census {
    /// One measure, such as size: of the fittest individual, on average, and of the least fit.
    struct Spread {
        double best;
        double average;
        double worst;
    };

    Spread fitness{};
    Spread nodes{};
    Spread depth{};
    double variety = 0;                 ///< The share of the population that is not a duplicate.
    std::vector<std::uint64_t> uses{};  ///< Each terminal's uses are summed over the population.

    /// `ranked` has the best first.
    [[nodiscard]] static Census of(const std::vector<Individual>& ranked, const std::vector<Gene>& terminals);
};

/// A heading, and a row for each generation.
[[nodiscard]] std::string format_csv(const std::vector<Census>& history, const std::vector<Gene>& terminals);

}  // namespace outflank
