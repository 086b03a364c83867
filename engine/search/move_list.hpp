#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "engine/search/thread_pool.hpp"
#include "engine/search/transposition_table.hpp"

/// The part of a node's work that the midgame and the endgame have in common: going through its moves.
OUTFLANK_BEGIN_KERNELS

struct Candidate {
    Bitboard flipped;
    int order_score;  ///< The higher, the sooner it is tried.
    Square move;
    bool refuted;  ///< Shown to be no better than the bound.
};

using Candidates = std::span<Candidate>;

class MoveList {
public:
    /// The storage is left unwritten: filling it would cost more than most nodes do.
    MoveList(Board board, Bitboard moves) {
        for (const Square move : Squares(moves)) items_[size_++] = {board.flips(move), 0, move, false};
    }

    /// The table's move if there is one, and then the others that are within the pruning `margin`, in their
    /// order.
    MoveList(Board board, Move table_move, const Ranking& ranking, int margin) {
        const auto add = [&](Square move) { items_[size_++] = {board.flips(move), 0, move, false}; };
        if (table_move != Move::none) add(table_move);
        for (std::size_t rank = 0; ranking.is_within(rank, margin); ++rank) {
            if (ranking.move(rank) != table_move) add(ranking.move(rank));
        }
    }

    [[nodiscard]] Candidates all() { return {items_.data(), size_}; }

private:
    std::array<Candidate, square_count> items_;
    std::size_t size_ = 0;
};

/// An insertion sort: the lists are short, and equal moves keep their order on every platform.
inline void sort_by_score(Candidates moves) {
    for (std::size_t i = 1; i < moves.size(); ++i) {
        const Candidate moving = moves[i];
        std::size_t place = i;
        for (; place > 0 && moves[place - 1].order_score < moving.order_score; --place)
            moves[place] = moves[place - 1];
        moves[place] = moving;
    }
}

/// Brings `move` to the front, and says whether it is there at all.
inline bool put_first(Candidates moves, Move move) {
    const auto found = std::ranges::find(moves, move, &Candidate::move);
    if (found == moves.end()) return false;
    std::swap(moves.front(), *found);
    return true;
}

/// Enhanced transposition cut-off: looks for a move that the table already knows to beat `alpha`.
inline std::optional<Outcome> enhanced_transposition_cutoff(const TranspositionTable& table, Board board,
                                                            Candidates moves, Score alpha, Effort effort) {
    for (const Candidate& candidate : moves) table.prefetch(board.after(candidate.move, candidate.flipped));
    const Score reply_alpha = (-Window::above(alpha)).alpha;
    for (const Candidate& candidate : moves) {
        const auto reply = table.find(board.after(candidate.move, candidate.flipped))
                               .settle(reply_alpha, {effort.depth - 1, effort.selectivity});
        if (reply && -reply->score > alpha) return Outcome{-reply->score, candidate.move, reply->proven};
    }
    return std::nullopt;
}

/// The question "does any move beat `alpha`?", and its answer so far.
class Scout {
public:
    /// A `split_size` of 0 keeps the node to one thread.
    Scout(Score alpha, int split_size) : alpha_(alpha), split_size_(split_size) {}

    [[nodiscard]] bool is_cut() const { return best_.score > alpha_; }
    [[nodiscard]] Outcome best() const { return best_; }

    /// Tries the moves that are not yet refuted, from number `first` on, until one beats alpha.
    /// `attempt(worker, candidate)` searches one and returns its Outcome for the mover here.
    template <class Attempt>
    void try_from(std::size_t first, Worker& worker, Candidates moves, Attempt attempt) {
        if (split_size_ > 0 && moves.size() > first + 1 && worker.has_helpers()) {
            std::mutex mutex;
            worker.share(moves.size() - first, split_size_, [&](Worker& helper, std::size_t task) {
                Candidate& candidate = moves[first + task];
                if (candidate.refuted) return false;
                const Outcome outcome = attempt(helper, candidate);
                if (helper.must_stop()) return false;
                const std::scoped_lock lock(mutex);
                return note(candidate, outcome);
            });
            return;
        }
        for (Candidate& candidate : moves.subspan(first)) {
            if (candidate.refuted) continue;
            const Outcome outcome = attempt(worker, candidate);
            if (worker.must_stop() || note(candidate, outcome)) return;
        }
    }

    /// Tries all the moves. The table's move goes first, and often spares us `order(candidates)`.
    template <class Order, class Attempt>
    void try_all(Worker& worker, Candidates moves, Move table_move, Order order, Attempt attempt) {
        const bool has_table_move = put_first(moves, table_move);
        if (!has_table_move) order(moves);
        const Outcome eldest = attempt(worker, moves.front());
        if (note(moves.front(), eldest) || worker.must_stop()) return;
        if (has_table_move) order(moves.subspan(1));
        try_from(1, worker, moves, attempt);
    }

private:
    /// A cut is as sound as the one move that made it. Failing low is only as sound as every move.
    bool note(Candidate& candidate, Outcome outcome) {
        candidate.refuted = outcome.score <= alpha_;
        if (is_cut()) return true;
        best_.proven = outcome.proven && (best_.proven || !candidate.refuted);
        if (outcome.score > best_.score) {
            best_.score = outcome.score;
            best_.move = candidate.move;
        }
        return is_cut();
    }

    Score alpha_;
    int split_size_;
    Outcome best_{-infinite_score};
};

OUTFLANK_END_KERNELS
