#pragma once

#include <array>

#include "engine/board/square.hpp"

namespace outflank {

/// The distance between neighbouring squares along each of the four lines through a square.
constexpr std::array<int, 4> line_steps{1, 8, 9, 7};

/// The squares from one square (left out) to the rim, in the order of `line_steps`. One cache line.
struct alignas(64) Rays {
    std::array<Bitboard, 4> up;    ///< Towards h8.
    std::array<Bitboard, 4> down;  ///< Towards a1.
};

constexpr Bitboard ray_from(Square square, int across, int along) {
    Bitboard ray = 0;
    int column = column_of(square) + across;
    int row = row_of(square) + along;
    for (; column >= 0 && column < 8 && row >= 0 && row < 8; column += across, row += along) {
        ray |= bit(square_at(column, row));
    }
    return ray;
}

inline constexpr std::array<Rays, square_count> rays = [] {
    std::array<Rays, square_count> table{};
    for (const Square s : Squares(all_squares)) {
        table[index(s)] = {
            .up = {ray_from(s, 1, 0), ray_from(s, 0, 1), ray_from(s, 1, 1), ray_from(s, -1, 1)},
            .down = {ray_from(s, -1, 0), ray_from(s, 0, -1), ray_from(s, -1, -1), ray_from(s, 1, -1)}};
    }
    return table;
}();

/// A disc on the a or h column cannot be flipped sideways. Dropping those also stops shifts from
/// wrapping round the board.
constexpr Bitboard inner_columns = ~(column_a | column_h);

}  // namespace outflank
