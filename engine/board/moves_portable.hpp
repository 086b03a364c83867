#pragma once

#include <bit>

#include "engine/board/kernels.hpp"
#include "engine/board/rays.hpp"

/// Moves and flips in plain C++. The tests compare the other kernels with these.
OUTFLANK_BEGIN_KERNELS
namespace portable {

/// The squares just beyond each run of `runs` that starts next to a disc of `player`.
template <int Step, class Set>
[[gnu::always_inline]] constexpr Set beyond_runs(Set player, Set runs) {
    Set up = runs & (player << Step);
    Set down = runs & (player >> Step);
    up |= runs & (up << Step);
    down |= runs & (down >> Step);
    // Two double steps over pairs of discs reach the longest run, which is six.
    const Set pairs = runs & (runs << Step);
    for (int i = 0; i < 2; ++i) {
        up |= pairs & (up << 2 * Step);
        down |= (pairs >> Step) & (down >> 2 * Step);
    }
    return (up << Step) | (down >> Step);
}

/// A `Set` is a bitboard, or a vector of them.
template <class Set>
[[gnu::always_inline]] constexpr Set legal_moves(Set player, Set opponent) {
    const Set inner = opponent & inner_columns;
    return ~(player | opponent) & (beyond_runs<1>(player, inner) | beyond_runs<8>(player, opponent) |
                                   beyond_runs<9>(player, inner) | beyond_runs<7>(player, inner));
}

/// Along each ray, `closer` is the player's disc that closes the run, or 0. There are no branches, because
/// the processor could not predict them.
constexpr Bitboard flips(Bitboard player, Bitboard opponent, const Rays& from_move) {
    Bitboard flipped = 0;
    for (const Bitboard ray : from_move.up) {
        const Bitboard stops = ray & ~opponent;
        const Bitboard closer = stops & (~stops + 1) & player;
        flipped |= ray & (closer - (closer != 0 ? 1 : 0));
    }
    for (const Bitboard ray : from_move.down) {
        const Bitboard closer =
            (Bitboard{1} << 63 >> bit_library::countl_zero((ray & ~opponent) | 1)) & ray & player;
        flipped |= ray & ~(2 * closer - 1);
    }
    return flipped;
}

constexpr Bitboard flips(Bitboard player, Bitboard opponent, Square square) {
    return flips(player, opponent, rays[index(square)]);
}

}  // namespace portable
OUTFLANK_END_KERNELS
