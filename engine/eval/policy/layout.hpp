#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/eval/counts.hpp"
#include "engine/eval/patterns.hpp"

/// The policy's integer weights, as they lie in memory and in a file.
namespace outflank {

/// A move that is rated this much higher than another is e times as likely to be the best.
constexpr int rating_one = 32;

/// A pattern gives values to at most this many of its squares, so that a row fills one small vector.
constexpr std::size_t most_rated_squares = 8;

/// The squares of each shape that get values, in the order of a row. A shape's mirror keeps each set whole.
inline constexpr std::array<Shape, shapes.size()> rated_squares = [] {
    std::array<Shape, shapes.size()> rated = shapes;
    rated[0] = {"a1b1c1a2b2c2a3b3"};
    rated[1] = {"a1b1c1d1a2b2c2d2"};
    rated[2] = {"a1b1c1d1e1f1g1h1"};
    rated[3] = {"c1d1e1f1c2d2e2f2"};
    rated[12] = {"b2c2d2b3c3d3b4c4"};
    return rated;
}();

/// Where a square lies in the rows of a pattern that gives it no value. A vector look-up makes 0 of it.
constexpr std::int8_t unrated = INT8_MIN;

/// By pattern, then square: where the square's values lie in the pattern's rows.
alignas(square_count) inline constexpr auto rated_places = [] {
    std::array<std::array<std::int8_t, square_count>, pattern_count> places{};
    for (std::size_t i = 0; i < pattern_count; ++i) {
        places[i].fill(unrated);
        const Shape& rated = rated_squares[patterns[i].shape];
        for (std::size_t place = 0; place < rated.size(); ++place)
            places[i][index(patterns[i].placement(rated.square(place)))] = static_cast<std::int8_t>(place);
    }
    return places;
}();

/// By pattern: the squares that it gives values to.
inline constexpr auto rated_sets = [] {
    std::array<Bitboard, pattern_count> sets{};
    for (std::size_t i = 0; i < pattern_count; ++i)
        sets[i] = patterns[i].placement(rated_squares[patterns[i].shape].mask());
    return sets;
}();

/// What a move gains from each of `Size` squares.
template <std::size_t Size>
struct alignas(Size) SquareValues {
    /// The values in `move` span a wider range, so they count this many times.
    static constexpr int move_weight = 2;

    std::array<std::int8_t, Size> move;    ///< By being played there.
    std::array<std::int8_t, Size> effect;  ///< By flipping the disc there, or by leaving a reply there.
};

using PolicyRow = SquareValues<most_rated_squares>;
using BoardValues = SquareValues<square_count>;

/// The moves of a position from a1 to h8, and their ratings. The lanes after the last move hold anything.
struct alignas(64) MoveRatings {
    static constexpr std::size_t most_moves = 32;
    using Lanes = std::array<std::int16_t, most_moves>;

    Lanes squares;
    Lanes ratings;

    /// The rating of `move`, which is one of the `rated` moves.
    [[nodiscard]] int of(Square move, Bitboard rated) const {
        return ratings[static_cast<std::size_t>(count(rated & (bit(move) - 1)))];
    }
};

/// What changes with the stage of the game.
struct PolicyHead {
    std::array<std::int16_t, square_count> by_square;
    std::array<std::int16_t, most_counted_moves + 1> by_replies;
};

}  // namespace outflank
