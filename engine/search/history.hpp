#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/board/kernels.hpp"
#include "engine/board/square.hpp"

OUTFLANK_BEGIN_KERNELS

/// How often a move on each square has lately refuted a line, at each ply of the game. It orders moves
/// where a look at the position would cost more than it saves.
class History {
public:
    static constexpr int always = 1024;

    History() { clear(); }

    void clear() {
        for (const Square square : Squares(all_squares)) rates_[0][index(square)] = first_guess(square);
        rates_.fill(rates_[0]);
    }

    [[nodiscard]] int rate(int empties, Square move) const {
        return rates_[static_cast<std::size_t>(empties)][index(move)];
    }

    /// The most promising of `moves`, of which there is at least one.
    [[nodiscard]] Square best(int empties, Bitboard moves) const {
        int key = 0;
        for (const Square move : Squares(moves)) {
            key = std::max(key, rate(empties, move) * square_count + static_cast<int>(move));
        }
        return static_cast<Square>(key % square_count);
    }

    void record(int empties, Square move, bool refuted) {
        std::int16_t& rate = rates_[static_cast<std::size_t>(empties)][index(move)];
        rate = static_cast<std::int16_t>(rate + ((refuted ? always : 0) - rate) / 4);
    }

private:
    static constexpr std::int16_t first_guess(Square square) {
        if (contains(corner_squares, square)) return always / 2;
        return contains(x_squares | c_squares, square) ? always / 16 : always / 4;
    }

    std::array<std::array<std::int16_t, square_count>, square_count + 1> rates_{};
};

OUTFLANK_END_KERNELS
