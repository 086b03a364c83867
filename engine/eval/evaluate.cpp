#include "engine/eval/evaluate.hpp"

#include <algorithm>

namespace outflank {
namespace {

template <class Evaluation>
[[gnu::flatten]] Score score_with(const Evaluation& evaluation, const IndexedBoard& node) {
    const Mobility mobility = Mobility::of(node.board);
    if (mobility.player == 0) [[unlikely]] {
        return mobility.opponent == 0 ? to_score(node.board.final_score())
                                      : -score_with(evaluation, node.swapped());
    }
    return std::clamp(evaluation.evaluate(node, mobility), -best_estimate, best_estimate);
}

}  // namespace

Score static_score(const Network& evaluation, const IndexedBoard& node) {
    return score_with(evaluation, node);
}

Score static_score(const Pointy& evaluation, const IndexedBoard& node) {
    return score_with(evaluation, node);
}

}  // namespace outflank
