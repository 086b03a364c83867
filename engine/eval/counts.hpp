#pragma once

#include <algorithm>
#include <array>

#include "engine/board/board.hpp"

/// What the learned evaluations look at besides patterns: each side's number of moves, and the empties.
namespace outflank {

/// Each side's moves. An evaluation is only asked about a mover who has one.
struct Mobility {
    Bitboard player;
    Bitboard opponent;

    OUTFLANK_KERNEL [[nodiscard]] static Mobility of(Board board) {
        return {board.moves(), board.swapped().moves()};
    }
};

constexpr int most_counted_moves = 31;  ///< Any more are counted as this many.
constexpr int extra_row_count = 2 * (most_counted_moves + 1) + square_count;

/// The rows that the three counts select, numbered from the end of the patterns' rows.
[[nodiscard]] inline std::array<int, 3> extra_rows(Board board, Mobility mobility) {
    constexpr int rows_a_side = most_counted_moves + 1;
    return {std::min(count(mobility.player), most_counted_moves),
            rows_a_side + std::min(count(mobility.opponent), most_counted_moves),
            2 * rows_a_side + board.empty_count()};
}

}  // namespace outflank
