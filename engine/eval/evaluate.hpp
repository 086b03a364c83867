#pragma once

#include <algorithm>

#include "engine/eval/network.hpp"

namespace outflank {

/// The static score of any position. A finished game, such as a wipe-out, gets its true result, and a
/// mover who must pass is judged from the other side. Inlined, its copies would crowd the search out of the
/// instruction cache.
template <class Evaluation>
[[nodiscard, gnu::noinline]] Score static_score(const Evaluation& evaluation, const IndexedBoard& node) {
    const Mobility mobility{node.board.moves(), node.board.swapped().moves()};
    if (mobility.player == 0) [[unlikely]] {
        if (mobility.opponent == 0) return to_score(node.board.final_score());
        return -static_score(evaluation, node.swapped());
    }
    return std::clamp(evaluation.evaluate(node, mobility), -best_estimate, best_estimate);
}

}  // namespace outflank
