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

[[nodiscard]] constexpr std::size_t counted_moves(Bitboard moves) {
    return static_cast<std::size_t>(std::min(count(moves), +most_counted_moves));
}

/// The rows that the three counts select, numbered from the end of the patterns' rows.
[[nodiscard]] constexpr std::array<int, 3> extra_rows(Board board, Mobility mobility) {
    constexpr int rows_a_side = most_counted_moves + 1;
    return {static_cast<int>(counted_moves(mobility.player)),
            rows_a_side + static_cast<int>(counted_moves(mobility.opponent)),
            2 * rows_a_side + board.empty_count()};
}

/// The network and the policy have a head for each stage of the game.
constexpr std::size_t stage_count = 12;

[[nodiscard]] constexpr std::size_t stage_of(int empties) {
    return std::min(static_cast<std::size_t>(empties) / 5, stage_count - 1);
}

[[nodiscard]] constexpr std::size_t stage_of(Board board) {
    return stage_of(board.empty_count());
}

}  // namespace outflank
