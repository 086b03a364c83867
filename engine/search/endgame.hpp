#pragma once

#include "engine/search/last_moves.hpp"
#include "engine/search/midgame.hpp"

OUTFLANK_BEGIN_KERNELS

/// The solver's top tier, with the shared table and moves ordered by the evaluation. Below
/// `Selectivity::p100` it is selective, and an Outcome says whether it happens to be a proof anyway.
/// If the worker `must_stop` afterwards, a result means nothing.
template <class Evaluation>
class Endgame {
public:
    Endgame(SearchContext<Evaluation> context, Selectivity selectivity)
        : table_(context.table),
          policy_(context.policy),
          shallow_(context, Selectivity::p73),
          selectivity_(selectivity) {}

    [[nodiscard]] static int split_size(int empties) { return empties >= split_empties ? empties : 0; }

    /// A lower bound above the odd `pivot`, or an upper bound below it.
    Outcome solve(Worker& worker, const IndexedBoard& node, Discs pivot) const {
        const Board board = node.board;
        const int empties = board.empty_count();
        if (empties <= NearEndSolver::most_empties)
            return {to_score(worker.near_end.solve(board, pivot, worker.nodes))};
        const Bitboard legal = board.moves();
        if (legal == 0) {
            if (board.is_over()) return {to_score(board.final_score())};
            return for_previous_player(solve(worker, node.swapped(), -pivot));
        }
        if (const Discs ceiling = try_stability(board, pivot); ceiling < pivot) return {to_score(ceiling)};

        const Score alpha = to_score(pivot);
        const Effort effort{empties, selectivity_};
        MoveList list(board, legal);
        const ProbeResult known = table_.find(board);
        if (const auto settled = known.settle(alpha, effort)) return *settled;
        if (empties >= transposition_empties) {
            if (const auto cut = enhanced_transposition_cutoff(table_, board, list.all(), alpha, effort))
                return *cut;
        }
        if (selectivity_ != Selectivity::p100) {
            if (const auto likely = shallow_.probcut(worker, node, alpha, effort)) {
                return {.score = to_score(pivot + Discs{*likely > alpha ? 1 : -1}), .proven = false};
            }
        }

        Scout moves(alpha, split_size(empties));
        moves.try_all(
            worker, list.all(), known.move, [&](Candidates rest) { order(worker, node, rest, pivot); },
            [&](Worker& helper, const Candidate& candidate) {
                return solve_move(helper, node, candidate, pivot);
            });
        const Outcome best = moves.best();
        if (!worker.must_stop()) {
            table_.store(board, best, Window::above(alpha),
                         {empties, best.proven ? Selectivity::p100 : selectivity_});
        }
        return best;
    }

    /// As `solve`, for one move of the node.
    Outcome solve_move(Worker& worker, const IndexedBoard& node, const Candidate& candidate,
                       Discs pivot) const {
        const Board child = node.board.after(candidate.move, candidate.flipped);
        ++worker.nodes;
        if (child.empty_count() <= NearEndSolver::most_empties) {
            return {-to_score(worker.near_end.solve(child, -pivot, worker.nodes))};
        }
        table_.prefetch(child);
        return for_previous_player(solve(worker, node.after(candidate.move, candidate.flipped), -pivot));
    }

private:
    static Outcome for_previous_player(Outcome outcome) {
        return {.score = -outcome.score, .proven = outcome.proven};
    }

    /// Any move that beats the pivot will do, so a good move with few replies is better than the best.
    void order(Worker& worker, const IndexedBoard& node, Candidates moves, Discs pivot) const {
        if (moves.size() < 2) return;
        const int empties = node.board.empty_count();
        // Where every move is likely to fail they must all be tried, so their order is worth little.
        const bool wants_scores = (policy_ == nullptr || empties > most_empties_by_policy_alone) &&
                                  shallow_.evaluate(worker, node) >= to_score(pivot - hopeless_gap);
        const int look_ahead = std::max(0, (empties - 15) / 4);
        for (Candidate& candidate : moves) {
            const Bitboard replies = node.board.after(candidate.move, candidate.flipped).moves();
            candidate.order_score = -reply_penalty * weighted_mobility(replies);
            if (wants_scores)
                candidate.order_score += shallow_.shallow_score(worker, node, candidate, look_ahead).value;
        }
        if (policy_ != nullptr && moves.size() <= MoveRatings::most_moves) {
            Bitboard squares = 0;
            for (const Candidate& candidate : moves) squares |= bit(candidate.move);
            const MoveRatings rated = rate_moves(*policy_, node, squares);
            for (Candidate& candidate : moves)
                candidate.order_score += rating_weight * rated.of(candidate.move, squares);
        }
        sort_by_score(moves);
    }

    static constexpr int split_empties = 14;
    static constexpr int transposition_empties = 14;
    static constexpr int most_empties_by_policy_alone = 15;
    static constexpr Discs hopeless_gap{4};
    static constexpr int rating_weight = 5;
    static constexpr int reply_penalty = 2 * steps_per_disc;

    TranspositionTable& table_;
    const Policy* policy_;
    Midgame<Evaluation> shallow_;
    Selectivity selectivity_;
};

OUTFLANK_END_KERNELS
