#pragma once

#include <algorithm>
#include <limits>
#include <span>

#include "engine/strategy/node_counter.hpp"

namespace outflank {

/// The order in which moves are tried: group by group, and from a1 to h8 within a group.
using MoveGroups = std::span<const Bitboard>;

/// Minimax and alpha-beta as the textbooks give them, in negamax form: a value is for the side to move.
///
/// `Rules` has `measure(board)` for the horizon, `final_value(board)` for a game that ends before it, and
/// `pass_cost`, the plies that a pass uses. Once the counter says to stop, values mean nothing.
template <class Rules>
class TextbookSearch {
public:
    static constexpr int infinity = std::numeric_limits<int>::max();

    TextbookSearch(MoveGroups order, NodeCounter& counter) : order_(order), counter_(counter) {}

    int minimax(Board board, int depth) {
        if (counter_.should_stop_at_node() || depth == 0) return Rules::measure(board);
        const Bitboard moves = board.moves();
        if (moves == 0) {
            return board.is_over() ? Rules::final_value(board)
                                   : -minimax(board.swapped(), depth - Rules::pass_cost);
        }
        int best = -infinity;
        for (const Square move : Squares(moves))
            best = std::max(best, -minimax(board.after(move), depth - 1));
        return best;
    }

    /// The minimax value if that lies between `alpha` and `beta`. Otherwise, it is on the same side of them.
    int alpha_beta(Board board, int depth, int alpha, int beta) {
        if (counter_.should_stop_at_node() || depth == 0) return Rules::measure(board);
        const Bitboard moves = board.moves();
        if (moves == 0) {
            if (board.is_over()) return Rules::final_value(board);
            return -alpha_beta(board.swapped(), depth - Rules::pass_cost, -beta, -alpha);
        }
        for (const Bitboard group : order_) {
            for (const Square move : Squares(moves & group)) {
                alpha = std::max(alpha, -alpha_beta(board.after(move), depth - 1, -beta, -alpha));
                // The opponent already has a way to avoid this position, so the other moves cannot matter.
                if (alpha >= beta) return alpha;
            }
        }
        return alpha;
    }

private:
    MoveGroups order_;
    NodeCounter& counter_;
};

}  // namespace outflank
