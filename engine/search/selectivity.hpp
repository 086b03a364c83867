#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace outflank {

/// How sure a selective search must be before it skips a subtree. `p100` skips nothing.
enum class Selectivity : std::uint8_t { p73, p87, p95, p99, p100 };

struct SelectivityLevel {
    double deviations;  ///< How far a shallow search must clear the bound.
    int percent;        ///< The share of a normal distribution within that many deviations.
};

inline constexpr std::array<SelectivityLevel, 5> selectivity_levels{
    {{1.1, 73}, {1.5, 87}, {2.0, 95}, {2.6, 99}, {0.0, 100}}};

constexpr const SelectivityLevel& level_of(Selectivity selectivity) {
    return selectivity_levels[static_cast<std::size_t>(selectivity)];
}

/// The most selective level that is at least `percent` sure.
constexpr Selectivity selectivity_for(int percent) {
    std::size_t level = 0;
    while (level + 1 < selectivity_levels.size() && selectivity_levels[level].percent < percent) ++level;
    return static_cast<Selectivity>(level);
}

}  // namespace outflank
