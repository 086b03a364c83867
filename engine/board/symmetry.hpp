#pragma once

#include <algorithm>

#include "engine/board/board.hpp"

namespace outflank {

/// One of the board's eight symmetries. The reflections apply in this order.
struct Symmetry {
    bool mirror_columns = false;
    bool mirror_rows = false;
    bool transpose = false;

    /// The numbers go from 0, for the identity, to 7.
    [[nodiscard]] static constexpr Symmetry numbered(std::size_t number) {
        return {(number & 1) != 0, (number & 2) != 0, (number & 4) != 0};
    }

    [[nodiscard]] constexpr Bitboard operator()(Bitboard set) const {
        if (mirror_columns) {
            set = exchange(set, 0x5555555555555555, 1);
            set = exchange(set, 0x3333333333333333, 2);
            set = exchange(set, 0x0f0f0f0f0f0f0f0f, 4);
        }
        if (mirror_rows) set = swap_bytes(set);
        if (transpose) {
            set = exchange(set, 0x00aa00aa00aa00aa, 7);
            set = exchange(set, 0x0000cccc0000cccc, 14);
            set = exchange(set, 0x00000000f0f0f0f0, 28);
        }
        return set;
    }

    [[nodiscard]] constexpr Move operator()(Move move) const {
        return move == Move::pass ? move : first_square((*this)(bit(move)));
    }

    [[nodiscard]] constexpr Board operator()(Board board) const {
        return {(*this)(board.player), (*this)(board.opponent)};
    }

private:
    /// Exchanges the bits under `mask` with those `distance` above them.
    static constexpr Bitboard exchange(Bitboard set, Bitboard mask, int distance) {
        const Bitboard differing = (set ^ (set >> distance)) & mask;
        return set ^ differing ^ (differing << distance);
    }
};

/// The identity comes first.
inline constexpr std::array<Symmetry, 8> symmetries = [] {
    std::array<Symmetry, 8> all{};
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = Symmetry::numbered(i);
    return all;
}();

/// The one form that stands for a board and all its mirror images.
[[nodiscard]] constexpr Board canonical(Board board) {
    Board least = board;
    for (const Symmetry& symmetry : symmetries) least = std::min(least, symmetry(board));
    return least;
}

}  // namespace outflank
