#pragma once

#include <optional>
#include <vector>

#include "engine/analysis/analysis.hpp"
#include "engine/coach/reason.hpp"

/// Finds the reasons for a search's opinion of a move. The search alone decides whether the move is good.
namespace outflank::coach {

/// A move beside the best move. Each list has its weightiest reason first, and may be empty.
struct Explanation {
    Position position;
    RatedMove played;
    RatedMove best;
    std::vector<Reason> reasons{};           ///< What a mistake gives away, or what any other move gains.
    std::vector<Reason> reasons_for_best{};  ///< Only a mistake has these.

    [[nodiscard]] double loss() const { return best.score - played.score; }
    [[nodiscard]] bool is_mistake() const { return loss() >= least_mistake; }
};

/// Both moves must be legal in `position`, with legal lines. They may be the same move.
[[nodiscard]] Explanation explain(const Position& position, const RatedMove& played, const RatedMove& best);

/// True for a mistake that is worth interrupting a game for: a large one, in a game that is not yet decided.
[[nodiscard]] bool is_blunder(const Explanation& explanation);

/// The mistakes of one side or of both, the most expensive first.
[[nodiscard]] std::vector<PlyReview> worst_moves(const GameReview& review, std::optional<Colour> side,
                                                 std::size_t most);

}  // namespace outflank::coach
