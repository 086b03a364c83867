#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <vector>

#include "engine/game/position.hpp"

namespace outflank::test {

/// Othello on an array, a square at a time. It shares no logic with the engine's bitboards.
class NaiveBoard {
public:
    explicit NaiveBoard(const Position& position) {
        for (const Colour colour : both_colours) {
            for (const Square square : Squares(position.discs(colour))) cells_.at(index(square)) = colour;
        }
    }

    bool operator==(const NaiveBoard&) const = default;

    [[nodiscard]] std::optional<Colour> at(Square square) const { return cells_.at(index(square)); }

    /// The squares of one colour, or the empty ones.
    [[nodiscard]] std::set<Square> squares(std::optional<Colour> colour) const {
        std::set<Square> found;
        for (const Square square : Squares(all_squares)) {
            if (at(square) == colour) found.insert(square);
        }
        return found;
    }

    [[nodiscard]] std::vector<Square> flips(Square move, Colour side) const {
        std::vector<Square> flipped;
        if (at(move)) return flipped;
        for (const Step step : steps) {
            std::optional<Square> square = next(move, step);
            while (square && at(*square) == other(side)) square = next(*square, step);
            if (!square || at(*square) != side) continue;
            for (Square each = *next(move, step); each != *square; each = *next(each, step))
                flipped.push_back(each);
        }
        return flipped;
    }

    [[nodiscard]] std::vector<Square> moves(Colour side) const {
        std::vector<Square> found;
        for (const Square square : Squares(all_squares)) {
            if (!flips(square, side).empty()) found.push_back(square);
        }
        return found;
    }

    [[nodiscard]] bool is_legal(Move move, Colour side) const {
        return move == Move::pass ? moves(side).empty() : !flips(move, side).empty();
    }

    [[nodiscard]] NaiveBoard after(Move move, Colour side) const {
        NaiveBoard board = *this;
        if (move == Move::pass) return board;
        for (const Square square : flips(move, side)) board.cells_.at(index(square)) = side;
        board.cells_.at(index(move)) = side;
        return board;
    }

    [[nodiscard]] static std::vector<Square> neighbours(Square square) {
        std::vector<Square> found;
        for (const Step step : steps) {
            if (const std::optional<Square> neighbour = next(square, step)) found.push_back(*neighbour);
        }
        return found;
    }

    [[nodiscard]] static bool is_corner(Square square) { return neighbours(square).size() == 3; }

    [[nodiscard]] int frontier(Colour side) const {
        int discs = 0;
        for (const Square square : squares(side)) {
            if (std::ranges::any_of(neighbours(square), [&](Square each) { return !at(each); })) ++discs;
        }
        return discs;
    }

    /// The empty squares that can be reached from an empty square.
    [[nodiscard]] std::set<Square> region(Square start) const {
        std::set<Square> found{start};
        for (std::vector<Square> open{start}; !open.empty();) {
            const Square square = open.back();
            open.pop_back();
            for (const Square each : neighbours(square)) {
                if (!at(each) && found.insert(each).second) open.push_back(each);
            }
        }
        return found;
    }

    /// Discs that are proven stable. A disc cannot be flipped along a line that is full, or on which it has
    /// the rim or a stable disc of its own colour beside it.
    [[nodiscard]] std::set<Square> stable(Colour side) const {
        std::set<Square> proven;
        for (bool has_grown = true; has_grown;) {
            has_grown = false;
            for (const Square square : squares(side)) {
                const auto is_safe = [&](Step step) {
                    const Step back{-step.columns, -step.rows};
                    const auto holds = [&](std::optional<Square> each) {
                        return !each || proven.contains(*each);
                    };
                    return holds(next(square, step)) || holds(next(square, back)) ||
                           (is_full(square, step) && is_full(square, back));
                };
                if (std::ranges::all_of(steps, is_safe) && proven.insert(square).second) has_grown = true;
            }
        }
        return proven;
    }

    [[nodiscard]] bool is_image_of(NaiveBoard board) const {
        // Mirroring in a diagonal and in a middle line, in turn, goes through all eight symmetries.
        for (int i = 0; i < 8; ++i) {
            const NaiveBoard old = board;
            for (const Square square : Squares(all_squares)) {
                board.cells_.at(index(square)) =
                    old.at(i % 2 == 0 ? square_at(row_of(square), column_of(square))
                                      : square_at(7 - column_of(square), row_of(square)));
            }
            if (board == *this) return true;
        }
        return false;
    }

private:
    struct Step {
        int columns;
        int rows;
    };

    static constexpr std::array<Step, 8> steps{
        {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

    static std::optional<Square> next(Square square, Step step) {
        const int column = column_of(square) + step.columns;
        const int row = row_of(square) + step.rows;
        if (column < 0 || column > 7 || row < 0 || row > 7) return std::nullopt;
        return square_at(column, row);
    }

    [[nodiscard]] bool is_full(Square start, Step step) const {
        for (std::optional<Square> square = start; square; square = next(*square, step)) {
            if (!at(*square)) return false;
        }
        return true;
    }

    std::array<std::optional<Colour>, square_count> cells_{};
};

}  // namespace outflank::test
