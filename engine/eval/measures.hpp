#pragma once

#include <array>

#include "engine/board/symmetry.hpp"

/// The evaluations of the classic strategies and the bots. Each is for the mover, in a unit of its own.
namespace outflank {

/// Squares that the board's symmetries make alike, and what a disc on one is worth.
struct WeightedSquares {
    int weight;
    Bitboard squares;
};

/// The ten kinds of square, by their places in the triangle a1-d1-d4:
///
///     a1 b1 c1 d1
///        b2 c2 d2
///           c3 d3
///              d4
using SquareTable = std::array<WeightedSquares, 10>;

constexpr SquareTable square_table(std::array<int, 10> weights) {
    SquareTable table{};
    std::size_t kind = 0;
    for (int row = 0; row < 4; ++row) {
        for (int column = row; column < 4; ++column, ++kind) {
            table[kind].weight = weights[kind];
            for (const Symmetry& symmetry : symmetries)
                table[kind].squares |= symmetry(bit(square_at(column, row)));
        }
    }
    return table;
}

constexpr int weighted_difference(Board board, const SquareTable& table) {
    int total = 0;
    for (const auto& [weight, squares] : table) {
        total += weight * (count(board.player & squares) - count(board.opponent & squares));
    }
    return total;
}

/// From Peter Norvig's "Paradigms of Artificial Intelligence Programming", chapter 18.
inline constexpr SquareTable norvig_squares = square_table({120, -20, 20, 5, -40, -5, -5, 15, 3, 3});

/// Vega's: squares, by one table for the first 30 moves and by another after them.
[[nodiscard]] int vega_measure(Board board);

/// Sirius's: mobility now and to come, and the shape of each corner.
[[nodiscard]] int sirius_measure(Board board);

}  // namespace outflank
