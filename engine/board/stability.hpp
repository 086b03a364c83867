#pragma once

#include "engine/board/board.hpp"

OUTFLANK_BEGIN_KERNELS

/// The squares whose line along `Step` holds one of `marks`. `Reach` has the squares that a step up can
/// land on without wrapping round the board.
template <int Step, Bitboard Reach>
constexpr Bitboard lines_through(Bitboard marks) {
    constexpr Bitboard reach_2 = Reach & (Reach << Step);
    constexpr Bitboard reach_4 = reach_2 & (reach_2 << 2 * Step);
    marks |= (Reach & (marks << Step)) | ((Reach & marks) >> Step);
    marks |= (reach_2 & (marks << 2 * Step)) | ((reach_2 & marks) >> 2 * Step);
    return marks | (reach_4 & (marks << 4 * Step)) | ((reach_4 & marks) >> 4 * Step);
}

/// Discs of the mover that can never be flipped. It may miss some, and never claims one too many.
[[nodiscard]] constexpr Bitboard stable_discs(Board board) {
    // Along one line a disc is safe if the line is full, or if it is next to the edge or to a stable disc of
    // its own colour.
    const Bitboard empties = board.empties();
    const Bitboard safe_1 = ~lines_through<1, ~column_a>(empties) | column_a | column_h;
    const Bitboard safe_8 = ~lines_through<8, all_squares>(empties) | 0xff000000000000ff;
    const Bitboard safe_9 = ~lines_through<9, ~column_a>(empties) | edge_squares;
    const Bitboard safe_7 = ~lines_through<7, ~column_h>(empties) | edge_squares;
    Bitboard stable = 0;
    for (;;) {
        const Bitboard grown = board.player & (safe_1 | stable << 1 | stable >> 1) &
                               (safe_8 | stable << 8 | stable >> 8) & (safe_9 | stable << 9 | stable >> 9) &
                               (safe_7 | stable << 7 | stable >> 7);
        if (grown == stable) return stable;
        stable = grown;
    }
}

/// The mover's best possible result: the opponent keeps every disc that can no longer be flipped.
[[nodiscard]] constexpr Discs stability_ceiling(Board board) {
    return best_result - Discs{2 * count(stable_discs(board.swapped()))};
}

OUTFLANK_END_KERNELS
