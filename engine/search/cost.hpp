#pragma once

#include <algorithm>
#include <cmath>

#include "engine/base/time.hpp"

/// What the searches of a typical position cost on one ordinary core. Real costs stray by a factor of two or
/// more, so these serve for planning and never as limits.
namespace outflank::typical {

constexpr double nodes_per_second = 2e6;

/// How much dearer each further ply makes a selective search.
constexpr double growth_per_ply = 1.36;

/// The nodes of all the iterations up to `depth`.
inline double nodes_to_depth(int depth) {
    return 17e3 * std::pow(growth_per_ply, depth - 16);
}

/// The inverse of `nodes_to_depth`.
inline int depth_within(double nodes) {
    return static_cast<int>(std::log(std::max(nodes / nodes_to_depth(0), 1.0)) / std::log(growth_per_ply));
}

/// The time that the surest selective search to the end of the game takes.
inline Seconds selective_solve_time(int empties) {
    return Seconds{0.12 * std::pow(1.55, empties - 24)};
}

/// The time that the proof of an exact score takes.
inline Seconds proof_time(int empties) {
    return Seconds{1.6 * std::pow(2.5, empties - 24)};
}

}  // namespace outflank::typical
