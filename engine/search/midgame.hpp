#pragma once

#include <algorithm>
#include <optional>

#include "engine/eval/evaluate.hpp"
#include "engine/search/blend.hpp"
#include "engine/search/move_list.hpp"
#include "engine/search/probcut.hpp"

OUTFLANK_BEGIN_KERNELS

/// What every node of a search reads.
template <class Evaluation>
struct SearchContext {
    const Evaluation& evaluation;
    const Policy* policy;  ///< It may be null.
    const ProbCut& probcut;
    TranspositionTable& table;
};

/// Principal-variation search to a depth short of the end of the game. A pass costs no depth. If the
/// worker `must_stop` afterwards, a result means nothing.
template <class Evaluation>
class Midgame {
public:
    Midgame(SearchContext<Evaluation> context, Selectivity selectivity)
        : context_(context), selectivity_(selectivity) {}

    [[nodiscard]] static int split_size(int depth) { return depth >= split_depth ? depth : 0; }

    /// The score if it lies inside the window, else a bound.
    Score search(Worker& worker, const IndexedBoard& node, Window window, int depth) const {
        if (depth == 0) return evaluate(worker, node);
        if (depth == 1) return search_last_ply(worker, node, window, principal_shortfall);
        const Board board = node.board;
        const Bitboard legal = board.moves();
        if (legal == 0)
            return board.is_over() ? to_score(board.final_score())
                                   : -search(worker, node.swapped(), -window, depth);

        const Move table_move = context_.table.find(board).move;
        MoveList list = moves_to_try(worker, node, legal, table_move,
                                     pruning_margin(depth, selectivity_, principal_shortfall));
        const Candidates moves = list.all();
        if (!can_rank(legal))
            order(worker, node, moves.subspan(put_first(moves, table_move) ? 1 : 0), depth + 2);

        const Blend blend = blend_for(worker, node, depth);
        const Window inner = blend.for_moves(window);
        Outcome best{-infinite_score};
        for (Move next = moves.front().move; next != Move::none;) {
            Candidate& candidate = *std::ranges::find(moves, next, &Candidate::move);
            const Window open{std::max(inner.alpha, best.score), inner.beta};
            const Score score = -search(worker, play(worker, node, candidate), -open, depth - 1);
            candidate.refuted = true;
            if (score > best.score) best = {score, next};
            if (best.score >= inner.beta || worker.must_stop()) break;

            // The others need only be shown to be no better. One that is better gets a search of its own.
            const Score alpha = std::max(inner.alpha, best.score);
            Scout others(alpha, split_size(depth));
            others.try_from(1, worker, moves, [&](Worker& helper, const Candidate& other) {
                return Outcome{score_move(helper, node, other, alpha, depth)};
            });
            next = others.is_cut() ? others.best().move : Move::none;
            if (!others.is_cut() && others.best().score > best.score) best = others.best();
            // A bound from an earlier round may be missing from `best`; alpha is always a safe one.
            if (others.is_cut() && best.score < inner.alpha) best.score = inner.alpha;
        }
        best.score = blend.of(best.score);
        if (!worker.must_stop()) context_.table.store(board, best, window, {depth, selectivity_});
        return best.score;
    }

    /// A lower bound above `alpha`, or an upper bound that is not.
    Score scout(Worker& worker, const IndexedBoard& node, Score alpha, int depth) const {
        const Window window = Window::above(alpha);
        const Effort effort{depth, selectivity_};
        if (depth == 0) return evaluate(worker, node);
        if (depth == 1) {
            if (selectivity_ == Selectivity::p100) return search_last_ply(worker, node, window, {});
            // At the last ply, only a cut on the high side pays.
            const Score margin = context_.probcut.probe(node.board.empty_count(), effort).high_margin;
            const Score estimate = evaluate(worker, node);
            return estimate - margin > alpha ? estimate - margin
                                             : search_last_ply(worker, node, window, alpha - estimate);
        }
        const Board board = node.board;
        const Bitboard legal = board.moves();
        if (legal == 0) {
            return board.is_over() ? to_score(board.final_score())
                                   : -scout(worker, node.swapped(), -window.beta, depth);
        }

        // ProbCut will want the static score. Getting it now hides the wait for the table.
        const Score estimate = selectivity_ != Selectivity::p100 ? evaluate(worker, node) : Score{};
        const ProbeResult known = context_.table.find(board);
        if (const auto settled = known.settle(alpha, effort)) return settled->score;
        if (selectivity_ != Selectivity::p100) {
            if (const auto likely = probcut(worker, node, alpha, effort)) return *likely;
        }
        const Blend blend = blend_for(worker, node, depth);
        const Score needed = blend.for_moves(alpha);
        MoveList list = moves_to_try(worker, node, legal, known.move,
                                     pruning_margin(depth, selectivity_, needed - estimate));
        if (depth > 2) prefetch_children(worker, board, list.all());
        if (depth >= transposition_depth) {
            if (const auto cut =
                    enhanced_transposition_cutoff(context_.table, board, list.all(), needed, effort))
                return blend.of(cut->score);
        }

        Scout moves(needed, split_size(depth));
        moves.try_all(
            worker, list.all(), known.move,
            [&](Candidates rest) {
                if (!can_rank(legal)) order(worker, node, rest, depth);
            },
            [&](Worker& helper, const Candidate& candidate) {
                return Outcome{score_move(helper, node, candidate, needed, depth)};
            });
        if (worker.must_stop()) return alpha;
        Outcome best = moves.best();
        if (moves.is_cut()) worker.history.record(board.empty_count(), best.move, true);
        if (std::ssize(list.all()) < count(legal))
            best.score = with_untried_moves(best.score, estimate, needed);
        best.score = blend.of(best.score);
        context_.table.store(board, best, window, effort);
        return best.score;
    }

    /// Scouts one move of a node that is being searched to `depth`.
    Score score_move(Worker& worker, const IndexedBoard& node, const Candidate& candidate, Score alpha,
                     int depth) const {
        return -scout(worker, play(worker, node, candidate), -Window::above(alpha).beta, depth - 1);
    }

    /// ProbCut: the bound that a search with `effort` would probably return, if a probe leaves little doubt.
    std::optional<Score> probcut(Worker& worker, const IndexedBoard& node, Score alpha, Effort effort) const {
        const auto [depth, high_margin, low_margin] =
            context_.probcut.probe(node.board.empty_count(), effort);
        // The static score says on which side a probe has a chance.
        const bool looks_high = evaluate(worker, node) > alpha;
        const Score shift = looks_high ? high_margin : -low_margin;
        if (alpha + shift >= best_estimate || alpha + shift <= -best_estimate) return std::nullopt;
        const Score bound = scout(worker, node, alpha + shift, depth) - shift;
        return (bound > alpha) == looks_high ? std::optional(bound) : std::nullopt;
    }

    /// A move's score for its player after a search of `depth` further plies, for ordering.
    Score shallow_score(Worker& worker, const IndexedBoard& node, const Candidate& candidate,
                        int depth) const {
        if (depth == 0) return static_gain(worker, node, candidate.move, candidate.flipped);
        return -search(worker, play(worker, node, candidate), {-infinite_score, infinite_score}, depth);
    }

    static IndexedBoard play(Worker& worker, const IndexedBoard& node, const Candidate& candidate) {
        ++worker.nodes;
        return node.after(candidate.move, candidate.flipped);
    }

    [[nodiscard]] Score evaluate(Worker& worker, const IndexedBoard& node) const {
        return with_tempo(node.board, worker.scores.get(node.board, [&] {
            return static_score(context_.evaluation, node);
        }));
    }

private:
    void prefetch_children(Worker& worker, Board board, Candidates moves) const {
        for (const Candidate& candidate : moves) {
            const Board child = board.after(candidate.move, candidate.flipped);
            context_.table.prefetch(child);
            worker.scores.prefetch(child);
        }
    }

    /// The static score after a move, for its player. The indices are only updated if the cache misses.
    Score static_gain(Worker& worker, const IndexedBoard& node, Square move, Bitboard flipped) const {
        ++worker.nodes;
        const Board child = node.board.after(move, flipped);
        return -with_tempo(child, worker.scores.get(child, [&] {
            return static_score(context_.evaluation, node.after(move, flipped));
        }));
    }

    /// A selective search compares odd depths with even ones, so it must not favour whoever moved last.
    [[nodiscard]] Score with_tempo(Board board, Score score) const {
        const bool is_lopsided = score > lopsided || score < -lopsided;
        if (selectivity_ == Selectivity::p100 || is_lopsided) return score;
        return score + context_.evaluation.tempo(board.empty_count());
    }

    /// A search that prunes nothing on a guess gives the plain minimax score.
    Blend blend_for(Worker& worker, const IndexedBoard& node, int depth) const {
        if (selectivity_ == Selectivity::p100 || depth > Blend::deepest) return {};
        return {evaluate(worker, node), depth};
    }

    /// Whether the policy chooses among these moves. A search that prunes nothing on a guess does without it.
    [[nodiscard]] bool can_rank(Bitboard legal) const {
        return context_.policy != nullptr && selectivity_ != Selectivity::p100 &&
               count(legal) <= Ranking::most_moves;
    }

    /// If the policy can rank the moves, those within the pruning margin, in order. Otherwise all, unordered.
    MoveList moves_to_try(Worker& worker, const IndexedBoard& node, Bitboard legal, Move table_move,
                          int margin) const {
        if (!can_rank(legal)) return {node.board, legal};
        return {node.board, table_move, worker.rankings.get(*context_.policy, node, legal), margin};
    }

    /// A move that was left out is taken to fail low, but by no more than the static score does.
    static Score with_untried_moves(Score best, Score estimate, Score alpha) {
        return std::max(best, std::min(estimate, alpha));
    }

    Score search_last_ply(Worker& worker, const IndexedBoard& node, Window window, Score shortfall) const {
        const Bitboard legal = node.board.moves();
        if (legal == 0) {
            return node.board.is_over()
                       ? to_score(node.board.final_score())
                       : -search_last_ply(worker, node.swapped(), -window, principal_shortfall);
        }
        const Blend blend = blend_for(worker, node, 1);
        const Window inner = blend.for_moves(window);
        return blend.of(can_rank(legal) ? best_by_policy(worker, node, legal, inner,
                                                         pruning_margin(1, selectivity_, shortfall))
                                        : best_by_history(worker, node, legal, inner.beta));
    }

    Score best_by_policy(Worker& worker, const IndexedBoard& node, Bitboard legal, Window window,
                         int margin) const {
        const Ranking ranking = worker.rankings.get(*context_.policy, node, legal);
        Score best = -infinite_score;
        std::size_t rank = 0;
        for (; ranking.is_within(rank, margin); ++rank) {
            const Square move = ranking.move(rank);
            best = std::max(best, static_gain(worker, node, move, node.board.flips(move)));
            if (best >= window.beta) return best;
        }
        return rank < ranking.size() ? with_untried_moves(best, evaluate(worker, node), window.alpha) : best;
    }

    /// It never flips for a move that it does not try.
    Score best_by_history(Worker& worker, const IndexedBoard& node, Bitboard untried, Score beta) const {
        const int empties = node.board.empty_count();
        Score best = -infinite_score;
        while (untried != 0 && best < beta) {
            const Square move = worker.history.best(empties, untried);
            untried ^= bit(move);
            best = std::max(best, static_gain(worker, node, move, node.board.flips(move)));
            worker.history.record(empties, move, best >= beta);
        }
        return best;
    }

    /// Static scores are enough at any depth: a search for the order costs more than ProbCut leaves to save.
    void order(Worker& worker, const IndexedBoard& node, Candidates moves, int depth) const {
        if (moves.size() < 2) return;
        const int empties = node.board.empty_count();
        for (const Candidate& candidate : moves)
            worker.scores.prefetch(node.board.after(candidate.move, candidate.flipped));
        for (Candidate& candidate : moves) {
            const Bitboard replies = node.board.after(candidate.move, candidate.flipped).moves();
            candidate.order_score = -reply_penalty * weighted_mobility(replies);
            if (depth >= static_order_depth) {
                candidate.order_score += static_gain(worker, node, candidate.move, candidate.flipped).value;
            } else {
                candidate.order_score += worker.history.rate(empties, candidate.move) / 4;
            }
        }
        sort_by_score(moves);
    }

    /// Beyond this a tempo no longer matters, and could lift an estimate above a real wipe-out.
    static constexpr Score lopsided = to_score(Discs{54});

    /// On the principal variation, moves are left out as sparingly as where the static score leads by this.
    static constexpr Score principal_shortfall = to_score(Discs{-4});

    // The least depths at which each of these pays.
    static constexpr int static_order_depth = 3;
    static constexpr int transposition_depth = 6;
    static constexpr int split_depth = 8;

    /// What each reply takes from a move's ordering score, in the steps of a Score.
    static constexpr int reply_penalty = 32;

    SearchContext<Evaluation> context_;
    Selectivity selectivity_;
};

OUTFLANK_END_KERNELS
