#include "engine/board/perft.hpp"

#include <algorithm>
#include <array>

namespace outflank {
namespace {

/// With one ply left, a side without a move has one leaf whether it passes or the game is over.
std::uint64_t last_ply(Board board) {
    return static_cast<std::uint64_t>(std::max(1, count(board.moves())));
}

}  // namespace

std::uint64_t perft(Board board, int depth) {
    if (depth == 0) return 1;
    if (depth == 1) return last_ply(board);
    const Bitboard moves = board.moves();
    if (moves == 0) return board.is_over() ? 1 : perft(board.swapped(), depth - 1);

    // Making all the children first lets the processor overlap their long chains of shifts.
    std::array<Board, square_count> children;
    std::size_t size = 0;
    for (const Square move : Squares(moves)) children[size++] = board.after(move, board.flips(move));
    std::uint64_t leaves = 0;
    for (std::size_t i = 0; i < size; ++i) {
        leaves += depth == 2 ? last_ply(children[i]) : perft(children[i], depth - 1);
    }
    return leaves;
}

}  // namespace outflank
