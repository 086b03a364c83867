#pragma once

#include <compare>
#include <string_view>

#include "engine/board/moves_avx2.hpp"
#include "engine/board/moves_avx512.hpp"
#include "engine/board/moves_neon.hpp"
#include "engine/board/moves_portable.hpp"
#include "engine/board/moves_wasm.hpp"
#include "engine/board/score.hpp"

namespace outflank {

// The kernels for moves and flips that this unit uses, and the name of its instruction set.
#ifdef OUTFLANK_AVX512
namespace native = avx2;
constexpr std::string_view vector_path = "avx512";
#elif defined(OUTFLANK_AVX2)
namespace native = avx2;
constexpr std::string_view vector_path = "avx2";
#elif defined(__aarch64__)
namespace native = neon;
constexpr std::string_view vector_path = "neon";
#elif defined(__wasm_simd128__)
namespace native = wasm;
constexpr std::string_view vector_path = "wasm";
#else
namespace native = portable;
constexpr std::string_view vector_path = "portable";
#endif

/// The discs as the side to move sees them. It has no colours: for those there is `Position`.
struct Board {
    Bitboard player;
    Bitboard opponent;

    constexpr auto operator<=>(const Board&) const = default;

    [[nodiscard]] constexpr Bitboard empties() const { return ~(player | opponent); }
    [[nodiscard]] constexpr int empty_count() const { return count(empties()); }

    /// The same discs with the other side to move, as after a pass.
    [[nodiscard]] constexpr Board swapped() const { return {opponent, player}; }

    OUTFLANK_KERNEL [[nodiscard, gnu::always_inline]] Bitboard moves() const {
        return native::legal_moves(player, opponent);
    }

    /// What a disc on the empty `square` would turn over: nothing if the move is illegal.
    OUTFLANK_KERNEL [[nodiscard, gnu::always_inline]] Bitboard flips(Square square) const {
        return native::flips(player, opponent, square);
    }

    [[nodiscard]] constexpr Board after(Square square, Bitboard flipped) const {
        return {opponent ^ flipped, player ^ flipped ^ bit(square)};
    }

    /// The board after a legal move, which may be a pass.
    OUTFLANK_KERNEL [[nodiscard]] Board after(Move move) const {
        return move == Move::pass ? swapped() : after(move, flips(move));
    }

    OUTFLANK_KERNEL [[nodiscard]] bool is_over() const { return moves() == 0 && swapped().moves() == 0; }
    OUTFLANK_KERNEL [[nodiscard]] bool must_pass() const { return moves() == 0 && swapped().moves() != 0; }
    [[nodiscard]] constexpr int disc_difference() const { return count(player) - count(opponent); }

    /// The result if the game ends here.
    OUTFLANK_KERNEL [[nodiscard]] constexpr Discs final_score() const {
        const int lead = disc_difference();
        if (lead == 0) return Discs{0};
        return Discs{lead > 0 ? lead + empty_count() : lead - empty_count()};
    }

    /// Well mixed in its upper half. The same on every platform, so that node counts are too.
    [[nodiscard]] constexpr std::uint64_t hash() const {
        const std::uint64_t mixed =
            player * 0x9e3779b97f4a7c15 ^ std::rotl(opponent * 0xc2b2ae3d27d4eb4f, 31);
        return (mixed ^ (mixed >> 32)) * 0xd6e8feb86659fd93;
    }
};

/// Black, to move, has e4 and d5.
constexpr Board start_board{.player = 0x0000000810000000, .opponent = 0x0000001008000000};

}  // namespace outflank
