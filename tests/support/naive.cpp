#include "tests/support/naive.hpp"

#include <algorithm>

namespace outflank::test {

int naive_solve(Board board, int alpha, int beta) {
    const Bitboard moves = board.moves();
    if (moves == 0)
        return board.is_over() ? board.final_score().value : -naive_solve(board.swapped(), -beta, -alpha);
    int best = -64;
    for (const Square move : Squares(moves)) {
        best = std::max(best, -naive_solve(board.after(move), -beta, -std::max(alpha, best)));
        if (best >= beta) break;
    }
    return best;
}

}  // namespace outflank::test
