#include "engine/board/perft.hpp"

#include <algorithm>
#include <array>
#include <span>

OUTFLANK_BEGIN_KERNELS
namespace {

/// Writes the boards one ply on, and returns their end. A finished game passes for ever, and so stays one
/// leaf.
Board* expand(Board board, Board* out) {
    const Bitboard moves = board.moves();
    if (moves == 0) *out++ = board.swapped();
    for (const Square move : Squares(moves)) *out++ = board.after(move, board.flips(move));
    return out;
}

}  // namespace

std::uint64_t perft(Board board, int depth) {
    if (depth == 0) return 1;
    std::array<Board, square_count> storage;
    const std::span children(storage.data(), expand(board, storage.data()));
    std::uint64_t leaves = 0;
    if (depth != 3) {
        for (const Board child : children) leaves += perft(child, depth - 1);
        return leaves;
    }
    // One long loop over the last ply lets the processor overlap the chains of shifts, and seldom
    // mispredicts.
    std::array<Board, std::size_t{square_count} * square_count> grandchildren;
    Board* end = grandchildren.data();
    for (const Board child : children) end = expand(child, end);
    for (const Board last : std::span(grandchildren.data(), end))
        leaves += static_cast<std::uint64_t>(std::max(1, count(last.moves())));
    return leaves;
}

OUTFLANK_END_KERNELS
