#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "engine/base/time.hpp"

namespace outflank {

/// What the searches of a typical position cost. Real costs stray by a factor of two or more, so these serve
/// for planning and never as limits. A speed is in nodes of a midgame search a second.
namespace typical {

/// The speed of one current core, for plans that are made before anything has been measured.
constexpr double nodes_per_second = 5e6;

/// How much more expensive each further ply makes a selective search.
constexpr double growth_per_ply = 1.36;

/// A generous estimate of the nodes of all the iterations up to `depth`. The built-in book was searched at
/// about this cost, so it also says whether a search would see further than the book.
inline double nodes_to_depth(int depth) {
    return 17e3 * std::pow(growth_per_ply, depth - 16);
}

/// The inverse of `nodes_to_depth`.
inline int depth_within(double nodes) {
    return static_cast<int>(std::log(std::max(nodes / nodes_to_depth(0), 1.0)) / std::log(growth_per_ply));
}

/// The time that the surest selective search to the end of the game takes.
inline Seconds selective_solve_time(int empties, double speed = nodes_per_second) {
    return Seconds{180e3 * std::pow(1.6, empties - 24) / speed};
}

/// The time that the proof of an exact score takes.
inline Seconds proof_time(int empties, double speed = nodes_per_second) {
    return Seconds{3.2e6 * std::pow(2.3, empties - 24) / speed};
}

}  // namespace typical

/// The speed that a search has had lately, with this processor, these weights and these threads.
class Speedometer {
public:
    [[nodiscard]] double nodes_per_second() const { return nodes_ / time_.count(); }

    /// Takes in the midgame iterations of one search. The solver's nodes are far quicker, and would mislead.
    void record(std::uint64_t nodes, Seconds time) {
        // A tiny search spends its time on other things than nodes.
        constexpr std::uint64_t fewest_nodes = 2000;
        constexpr double memory = 0.8;
        if (nodes < fewest_nodes) return;
        nodes_ = memory * nodes_ + static_cast<double>(nodes);
        time_ = memory * time_ + time;
    }

private:
    Seconds time_{0.002};
    double nodes_ = typical::nodes_per_second * time_.count();
};

}  // namespace outflank
