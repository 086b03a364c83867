#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace outflank {

/// How sure a selective search must be before it skips a subtree. `certain` skips nothing.
enum class Confidence : std::uint8_t { bold, fair, firm, strict, certain };

struct ConfidenceLevel {
    double deviations;  ///< How far a shallow search must clear the bound.
    int percent;        ///< The share of a normal distribution within that many deviations.
};

inline constexpr std::array<ConfidenceLevel, 5> confidence_levels{
    {{1.1, 73}, {1.5, 87}, {2.0, 95}, {2.6, 99}, {0.0, 100}}};

constexpr const ConfidenceLevel& level_of(Confidence confidence) {
    return confidence_levels[static_cast<std::size_t>(confidence)];
}

}  // namespace outflank
