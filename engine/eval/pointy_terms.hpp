#pragma once

#include <utility>

#include "engine/board/stability.hpp"
#include "engine/eval/pointy.hpp"

/// Which of `pointy`'s weights a position uses.
OUTFLANK_BEGIN_KERNELS
namespace pointy_terms {

// Where each shape's patterns start in `patterns`.
constexpr std::size_t first_3x3 = 0;
constexpr std::size_t first_2x5 = 4;
constexpr std::size_t first_edge = 12;
constexpr std::size_t first_middle = 16;
constexpr std::size_t first_line = 20;

// A stage's table holds the rows without flags, the extras, and then a block for each state of the flags.
constexpr int plain_rows = 143'523;
constexpr int rows_3x3 = 10'206;
constexpr int rows_2x5 = 59'049;
constexpr int states_3x3 = 12;
constexpr int states_2x5 = 4;
constexpr int flagged_3x3 = plain_rows + extra_row_count;
constexpr int flagged_2x5 = flagged_3x3 + (states_3x3 - 1) * rows_3x3;
constexpr int stage_size = flagged_2x5 + (states_2x5 - 1) * rows_2x5;

constexpr Square placed(std::size_t pattern, int column, int row) {
    return patterns[pattern].placement(square_at(column, row));
}

/// Whether `board`'s mover would flip along the long diagonal by taking `corner`.
inline bool takes_by_diagonal(Board board, Bitboard moves, Square corner) {
    return contains(moves, corner) && (board.flips(corner) & x_squares) != 0;
}

/// Who can take the corner along the diagonal (nobody, mover, opponent), and which of the two edge
/// squares that lie two away from it hold a stable disc.
inline int state_3x3(std::size_t pattern, Board board, Mobility mobility, Bitboard stable, bool mirrored) {
    const Square corner = placed(pattern, 0, 0);
    const int taker = static_cast<int>(takes_by_diagonal(board, mobility.player, corner)) +
                      2 * static_cast<int>(takes_by_diagonal(board.swapped(), mobility.opponent, corner));
    int along = static_cast<int>(contains(stable, placed(pattern, 2, 0)));
    int down = static_cast<int>(contains(stable, placed(pattern, 0, 2)));
    if (mirrored) std::swap(along, down);
    return 4 * taker + 2 * along + down;
}

/// Which sides can play the C-square.
inline int state_2x5(std::size_t pattern, Mobility mobility) {
    const Square c_square = placed(pattern, 1, 0);
    return static_cast<int>(contains(mobility.player, c_square)) +
           2 * static_cast<int>(contains(mobility.opponent, c_square));
}

/// Calls `use(Term)` for each of the position's weights.
template <class Use>
void for_each_term(const IndexedBoard& node, Mobility mobility, Use use) {
    const Folding& folded = folding();
    const Board board = node.board;
    const auto slot = [&](std::size_t pattern) {
        return static_cast<std::size_t>(node.indices.slot(pattern));
    };
    const auto row = [&](std::size_t pattern) { return folded.row_of_slot[slot(pattern)]; };
    const auto use_plain = [&](int weight) { use(Pointy::Term{weight, weight}); };

    // No disc on an edge is stable before a corner is taken.
    const bool has_corner = (~board.empties() & corner_squares) != 0;
    const Bitboard stable = has_corner ? stable_discs(board) | stable_discs(board.swapped()) : 0;
#pragma GCC unroll 4
    for (std::size_t i = first_3x3; i < first_2x5; ++i) {
        const int state = state_3x3(i, board, mobility, stable, folded.is_mirrored[slot(i)]);
        use(Pointy::Term{row(i), row(i) + (state == 0 ? 0 : flagged_3x3 + (state - 1) * rows_3x3)});
    }
#pragma GCC unroll 8
    for (std::size_t i = first_2x5; i < first_edge; ++i) {
        const int state = state_2x5(i, mobility);
        use(Pointy::Term{row(i),
                         row(i) + (state == 0 ? 0 : flagged_2x5 - rows_3x3 + (state - 1) * rows_2x5)});
    }
#pragma GCC unroll 4
    for (std::size_t i = first_edge; i < first_middle; ++i) {
        const Bitboard ends =
            patterns[i].placement(shapes[patterns[i].shape].mask()) & (corner_squares | x_squares);
        use_plain(row((ends & ~board.empties()) != 0 ? i : i - first_edge + first_middle));
    }
#pragma GCC unroll 32
    for (std::size_t i = first_line; i < Pointy::patterns_used; ++i) use_plain(row(i));
    for (const int extra : extra_rows(board, mobility)) use_plain(plain_rows + extra);
}

}  // namespace pointy_terms
OUTFLANK_END_KERNELS
