#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/board/symmetry.hpp"

/// The groups of squares that the learned evaluations look at.
///
/// A *shape* is a list of squares, and a *pattern* is one placement of it on the board. The discs on a
/// pattern are a number in balanced ternary: +1 for the mover, -1 for the opponent, 0 for empty. So
/// a change of sides is a negation, and a move is a few additions.
namespace outflank {

struct Shape {
    std::string_view squares;  ///< The least significant digit first.
    int radix = 3;             ///< How many states a square has.

    [[nodiscard]] constexpr std::size_t size() const { return squares.size() / 2; }
    [[nodiscard]] constexpr Square square(std::size_t digit) const {
        return square_at(squares[2 * digit] - 'a', squares[2 * digit + 1] - '1');
    }
    [[nodiscard]] constexpr Bitboard mask() const {
        Bitboard set = 0;
        for (std::size_t digit = 0; digit < size(); ++digit) set |= bit(square(digit));
        return set;
    }
    [[nodiscard]] constexpr int configurations() const {
        int product = 1;
        for (std::size_t digit = 0; digit < size(); ++digit) product *= radix;
        return product;
    }

    /// A symmetry that rearranges the shape's squares, or the identity if there is none.
    [[nodiscard]] constexpr Symmetry mirror() const {
        for (const Symmetry& symmetry : symmetries) {
            bool moves_a_square = false;
            for (std::size_t digit = 0; digit < size(); ++digit)
                moves_a_square |= symmetry(square(digit)) != square(digit);
            if (moves_a_square && symmetry(mask()) == mask()) return symmetry;
        }
        return {};
    }
};

/// Weights files depend on this order, and on the order of each shape's squares.
inline constexpr std::array<Shape, 13> shapes{{
    {"a1b1c1a2b2c2a3b3c3"},    // 3x3 corner
    {"a1b1c1d1e1a2b2c2d2e2"},  // 2x5 corner
    {"b2a1b1c1d1e1f1g1h1g2"},  // edge with its X-squares
    {"b1c1d1e1f1g1c2d2e2f2"},  // middle of an edge
    {"a2b2c2d2e2f2g2h2"},
    {"a3b3c3d3e3f3g3h3"},
    {"a4b4c4d4e4f4g4h4"},
    {"a1b2c3d4e5f6g7h8"},
    {"b1c2d3e4f5g6h7"},
    {"c1d2e3f4g5h6"},
    {"d1e2f3g4h5"},
    {"e1f2g3h4"},
    {"b2c2d2b3c3d3b4c4d4"},  // inner 3x3, which `pointy` leaves out
}};

struct Pattern {
    std::size_t shape;
    Symmetry placement;

    /// Every configuration of every shape has a *slot*. This is the first slot of the pattern's shape.
    int first_slot;
};

/// Calls `visit(symmetry)` for each placement of a shape that covers other squares than the ones before it.
constexpr void for_each_placement(const Shape& shape, auto visit) {
    const Bitboard mask = shape.mask();
    for (std::size_t i = 0; i < symmetries.size(); ++i) {
        bool is_new = true;
        for (std::size_t earlier = 0; earlier < i; ++earlier)
            is_new = is_new && symmetries[earlier](mask) != symmetries[i](mask);
        if (is_new) visit(symmetries[i]);
    }
}

/// The patterns of all the shapes, grouped by shape.
template <std::size_t Count>
constexpr std::array<Pattern, Count> placements_of(std::span<const Shape> list) {
    std::array<Pattern, Count> all{};
    std::size_t size = 0;
    int first_slot = 0;
    for (std::size_t shape = 0; shape < list.size(); ++shape) {
        for_each_placement(list[shape], [&](Symmetry placement) {
            all[size++] = {shape, placement, first_slot};
        });
        first_slot += list[shape].configurations();
    }
    return all;
}

constexpr std::size_t pattern_count = 54;
inline constexpr auto patterns = placements_of<pattern_count>(shapes);

constexpr int slot_count = patterns.back().first_slot + shapes.back().configurations();

/// The index of every pattern, padded to a whole number of vectors. The compiler vectorises the loops.
struct alignas(32) PatternIndices {
    static constexpr std::size_t lanes = 64;

    /// An index is added to the slot of the empty configuration, which lies in the middle of its shape's
    /// slots.
    static constexpr std::array<int, lanes> empty_slots = [] {
        std::array<int, lanes> slots{};
        for (std::size_t i = 0; i < pattern_count; ++i)
            slots[i] = patterns[i].first_slot + shapes[patterns[i].shape].configurations() / 2;
        return slots;
    }();

    std::array<std::int16_t, lanes> values;

    [[nodiscard]] int slot(std::size_t pattern) const { return empty_slots[pattern] + values[pattern]; }

    void add(const PatternIndices& other) {
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = static_cast<std::int16_t>(values[i] + other.values[i]);
    }

    void negate() {
        for (std::int16_t& value : values) value = static_cast<std::int16_t>(-value);
    }
};

/// What a disc of the mover on each square adds to the indices.
inline constexpr std::array<PatternIndices, square_count> disc_indices = [] {
    std::array<PatternIndices, square_count> table{};
    for (std::size_t i = 0; i < pattern_count; ++i) {
        const Shape& shape = shapes[patterns[i].shape];
        int power = 1;
        for (std::size_t digit = 0; digit < shape.size(); ++digit, power *= 3) {
            table[index(patterns[i].placement(shape.square(digit)))].values[i] =
                static_cast<std::int16_t>(power);
        }
    }
    return table;
}();

/// A board with its pattern indices, which follow it from move to move.
struct IndexedBoard {
    PatternIndices indices;
    Board board;

    IndexedBoard(const PatternIndices& known, Board discs) : indices(known), board(discs) {}

    OUTFLANK_KERNEL explicit IndexedBoard(Board discs) : indices{}, board(discs) {
        for (const Square square : Squares(discs.opponent)) indices.add(disc_indices[index(square)]);
        indices.negate();
        for (const Square square : Squares(discs.player)) indices.add(disc_indices[index(square)]);
    }

    OUTFLANK_KERNEL [[nodiscard]] IndexedBoard swapped() const {
        IndexedBoard result(indices, board.swapped());
        result.indices.negate();
        return result;
    }

    /// The move must be legal, and not a pass.
    OUTFLANK_KERNEL [[nodiscard]] IndexedBoard after(Square move, Bitboard flipped) const {
        // A flip turns a digit from -1 to +1, so it counts twice.
        PatternIndices change{};
        for (const Square square : Squares(flipped)) change.add(disc_indices[index(square)]);
        change.add(change);
        change.add(disc_indices[index(move)]);
        change.add(indices);
        change.negate();
        return {change, board.after(move, flipped)};
    }
};

/// For each configuration of a shape, counted from 0, the number of its image under a symmetry of that shape.
[[nodiscard]] std::vector<int> images_of(const Shape& shape, Symmetry mirror);

/// Goes through the slots of a shape in order. It calls `mirrored(slot, image)` for a slot whose
/// configuration is the mirror image of the one in the earlier slot `image`, and `stored(slot)` for any
/// other.
void fold_shape(const Shape& shape, std::size_t first_slot, auto stored, auto mirrored) {
    std::size_t slot = first_slot;
    for (const int number : images_of(shape, shape.mirror())) {
        const std::size_t image = first_slot + static_cast<std::size_t>(number);
        image < slot ? mirrored(slot, image) : stored(slot);
        ++slot;
    }
}

/// A symmetric shape sees a configuration and its mirror image alike, so both are learned and stored as
/// one *row*.
struct Folding {
    std::vector<int> row_of_slot;
    std::vector<bool> is_mirrored;  ///< By slot: the row was named after the slot's mirror image.
    std::array<int, shapes.size() + 1> first_row;  ///< By shape, and last the number of rows.
};

constexpr int row_count = 153'729;

[[nodiscard]] const Folding& folding();

}  // namespace outflank
