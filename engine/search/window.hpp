#pragma once

#include "engine/board/score.hpp"
#include "engine/board/square.hpp"
#include "engine/search/selectivity.hpp"

/// What the search of one node is asked, and what it returns.
namespace outflank {

/// What a search found out about a position. A score outside the window is only a bound.
struct Outcome {
    Score score;
    Move move = Move::none;
    bool proven = true;  ///< False if it rests on a selective cut. Only the endgame keeps track.
};

struct Window {
    Score alpha;
    Score beta;

    /// The window that only asks "is it better than `alpha`?"
    static constexpr Window above(Score alpha) { return {alpha, alpha + Score{1}}; }

    constexpr Window operator-() const { return {-beta, -alpha}; }
};

/// How thoroughly a position was, or is to be, searched. A depth equal to the empties is a solve.
struct Effort {
    int depth;
    Selectivity selectivity;
};

}  // namespace outflank
