#include "engine/eval/measures.hpp"

namespace outflank {
namespace {

/// Eric Idema's corrected table: every square but a corner has a negative weight, and the central ones are
/// least negative.
constexpr SquareTable vega_early = square_table({50, -9, -6, -6, -9, -5, -5, -4, -2, -1});

/// Later, discs begin to count, and edges with them.
constexpr SquareTable vega_late = square_table({50, -4, 3, 2, -12, -1, -1, 1, 1, 1});

/// Over all pairs of an empty square and a disc beside it: the opponent's discs less the mover's.
int potential_mobility(Board board) {
    const Bitboard empties = board.empties();
    const Bitboard east = (empties & ~column_h) << 1;
    const Bitboard west = (empties & ~column_a) >> 1;
    int total = 0;
    for (const Bitboard beside :
         {east, west, empties << 8, empties >> 8, east << 8, east >> 8, west << 8, west >> 8}) {
        total += count(beside & board.opponent) - count(beside & board.player);
    }
    return total;
}

/// One half of a corner: the corner, its X-square, a C-square and the next square along that edge. Each is
/// +1 for the mover's disc, -1 for the opponent's and 0 if empty.
constexpr int half_corner(int corner, int x_square, int c_square, int next) {
    if (corner == 0) {
        // A C-square is less of a risk with a friend beside it, and more with an enemy.
        return -20 * x_square - (20 - 6 * c_square * next) * c_square + 2 * next;
    }
    // Discs that grow from an owned corner are stable, and the other side's no longer give anything away.
    const int anchored = c_square == corner ? 12 + (next == corner ? 8 : 0) : 0;
    return corner * (100 + anchored) + (x_square == corner ? 3 * corner : 0);
}

}  // namespace

int vega_measure(Board board) {
    return weighted_difference(board, board.empty_count() > 30 ? vega_early : vega_late);
}

int sirius_measure(Board board) {
    int total = potential_mobility(board) + count(board.moves());
    for (const Symmetry& symmetry : symmetries) {
        const Board view = symmetry(board);
        const auto at = [&](int column, int row) {
            const Square square = square_at(column, row);
            return static_cast<int>(contains(view.player, square)) -
                   static_cast<int>(contains(view.opponent, square));
        };
        total += half_corner(at(0, 0), at(1, 1), at(1, 0), at(2, 0));
    }
    return total;
}

}  // namespace outflank
