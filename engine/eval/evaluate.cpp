#include "engine/eval/evaluate.hpp"

#include <algorithm>

#include "engine/eval/pointy_terms.hpp"

namespace outflank {

OUTFLANK_KERNEL Score Pointy::evaluate(const IndexedBoard& node, Mobility mobility) const {
    const std::int16_t* table = &weights_[stage(node.board) * pointy_terms::stage_size];
    int sum = 0;
    pointy_terms::for_each_term(node, mobility, [&](Term term) {
        sum += table[term.plain] + (term.flagged != term.plain ? table[term.flagged] : 0);
    });
    return Score{sum};
}

}  // namespace outflank

OUTFLANK_BEGIN_KERNELS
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

template <class Evaluation>
void score_each(const Evaluation& evaluation, std::span<const Board> boards, std::span<float> discs) {
    for (std::size_t i = 0; i < boards.size(); ++i)
        discs[i] = static_cast<float>(in_discs(static_score(evaluation, IndexedBoard(boards[i]))));
}

}  // namespace

Score static_score(const Network& evaluation, const IndexedBoard& node) {
    return score_with(evaluation, node);
}

Score static_score(const Pointy& evaluation, const IndexedBoard& node) {
    return score_with(evaluation, node);
}

void static_scores(const Weights& weights, std::span<const Board> boards, std::span<float> discs) {
    if (const auto* const network = std::get_if<Network>(&weights.evaluation)) {
        score_each(*network, boards, discs);
    } else {
        score_each(std::get<Pointy>(weights.evaluation), boards, discs);
    }
}

OUTFLANK_END_KERNELS
