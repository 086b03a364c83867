#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/board/moves_bmi2.hpp"
#include "engine/board/stability.hpp"

/// The solver's lowest tier, where most of its nodes are: no move list, no table, no scoring of moves.
///
/// All the solver's tiers ask one question: on which side of an odd `pivot` does the result lie? Results
/// are even, so there is no tie. The answer is a lower bound if it is above the pivot, and an upper bound
/// if it is below.
OUTFLANK_BEGIN_KERNELS

constexpr Discs below_any_result = -best_result - Discs{2};

/// The 4x4 quarter of the board that holds each square.
inline constexpr std::array<Bitboard, square_count> quadrant_of = [] {
    std::array<Bitboard, square_count> table{};
    for (const Square s : Squares(all_squares))
        table[index(s)] = Bitboard{0x0f0f0f0f} << (index(s) & 0b100100);
    return table;
}();

/// The quadrants with an odd number of empties. Moving there first tends to win the last move there too.
constexpr Bitboard odd_quadrants(Bitboard empties) {
    Bitboard odd = 0;
    for (const Square square : Squares(empties)) odd ^= quadrant_of[index(square)];
    return odd;
}

/// By place in a full line of eight, and the mover's discs in that line: how many discs a move flips.
inline constexpr auto flips_in_full_line = [] {
    std::array<std::array<std::uint8_t, 256>, 8> table{};
    for (std::size_t place = 0; place < 8; ++place) {
        for (unsigned own = 0; own < 256; ++own) {
            const unsigned above = own >> (place + 1);
            const unsigned below = own & ((1U << place) - 1);
            const int up = above == 0 ? 0 : std::countr_zero(above);
            const int down =
                below == 0 ? 0 : static_cast<int>(place) - static_cast<int>(std::bit_width(below));
            table[place][own] = static_cast<std::uint8_t>(up + down);
        }
    }
    return table;
}();

inline constexpr auto diagonals_through = [] {
    std::array<std::array<Bitboard, 2>, square_count> table{};
    for (std::size_t i = 0; i < table.size(); ++i) {
        table[i] = {rays[i].up[2] | rays[i].down[2], rays[i].up[3] | rays[i].down[3]};
    }
    return table;
}();

/// How many discs a move on the last empty square flips. Each multiplication gathers a line into a byte.
inline int count_last_flips(Bitboard player, Square square) {
    const std::size_t column = index(square) & 7;
    const std::size_t row = index(square) >> 3;
    const auto& across = flips_in_full_line[column];
    const auto& [falling, rising] = diagonals_through[index(square)];
    return across[(player >> 8 * row) & 0xff] + across[((player & falling) * column_a) >> 56] +
           across[((player & rising) * column_a) >> 56] +
           flips_in_full_line[row][(((player >> column) & column_a) * 0x0102040810204080) >> 56];
}

inline Discs solve_last_square(Board board, Square square, Discs pivot) {
    const int lead = 2 * count(board.player) - 63;
    if (const int flipped = count_last_flips(board.player, square); flipped > 0)
        return {lead + 1 + 2 * flipped};
    const Discs if_nobody_moves{lead > 0 ? lead + 1 : lead - 1};
    if (if_nobody_moves < pivot) return if_nobody_moves;
    const int lost = count_last_flips(board.opponent, square);
    return lost > 0 ? Discs{lead - 1 - 2 * lost} : if_nobody_moves;
}

/// An upper bound below `pivot` from stable discs alone, or else something above `pivot`.
inline Discs try_stability(Board board, Discs pivot) {
    // Counting them is only worth it if the opponent has discs to spare: few are ever all stable.
    constexpr int spare_discs = 7;
    const Discs if_most_are_stable = best_result - Discs{2 * (count(board.opponent) - spare_discs)};
    return if_most_are_stable < pivot ? stability_ceiling(board) : best_result + Discs{2};
}

/// The moves that most often refute: corners, and squares with no empty neighbour, which leave no reply
/// there.
constexpr Bitboard favoured_squares(Bitboard empties) {
    const Bitboard beside = ((empties & ~column_h) << 1) | ((empties & ~column_a) >> 1);
    const Bitboard wide = beside | empties;
    return corner_squares | ~(beside | (wide << 8) | (wide >> 8));
}

/// Those of `squares` that are in `wanted`, or else all of them.
constexpr Bitboard preferring(Bitboard wanted, Bitboard squares) {
    return (squares & wanted) != 0 ? squares & wanted : squares;
}

/// `Board::flips`, for a caller that has nothing to do until the answer comes. All processors with our
/// AVX-512 have a fast PEXT, and some with only AVX2 do not.
[[gnu::always_inline]] inline Bitboard prompt_flips(Board board, Square square) {
#ifdef OUTFLANK_AVX512
    return bmi2::flips(board.player, board.opponent, square);
#else
    return board.flips(square);
#endif
}

/// From here up, generating the moves is quicker than trying the squares.
constexpr int fewest_generated_empties = 4;

/// The legal moves, and with few empties perhaps other squares too.
template <int Empties>
Bitboard squares_to_try(Board board) {
    return Empties >= fewest_generated_empties ? board.moves()
                                               : board.empties() & with_neighbours(board.opponent);
}

/// Solves a board with exactly `Empties` empty squares, at least two. `untried` is its `squares_to_try`, and
/// `odd` its `odd_quadrants`.
template <int Empties>
Discs solve_last_squares(Board board, Bitboard untried, Discs pivot, Bitboard odd, std::uint64_t& nodes,
                         bool after_pass = false) {
    constexpr bool is_generated = Empties >= fewest_generated_empties;
    ++nodes;
    if constexpr (is_generated) {
        if (const Discs ceiling = try_stability(board, pivot); ceiling < pivot) return ceiling;
    }
    const Bitboard favoured = is_generated ? favoured_squares(board.empties()) : all_squares;
    Discs best = below_any_result;
    while (untried != 0) {
        const Square move =
            first_square(preferring(favoured, Empties > 2 ? preferring(odd, untried) : untried));
        untried ^= bit(move);
        const Bitboard flipped = prompt_flips(board, move);
        if (!is_generated && flipped == 0) continue;
        const Board child = board.after(move, flipped);
        Discs score{};
        if constexpr (Empties == 2) {
            ++nodes;
            score = -solve_last_square(child, first_square(board.empties() ^ bit(move)), -pivot);
        } else {
            score = -solve_last_squares<Empties - 1>(child, squares_to_try<Empties - 1>(child), -pivot,
                                                     odd ^ quadrant_of[index(move)], nodes);
        }
        if (score > pivot) return score;
        best = std::max(best, score);
    }
    if (best != below_any_result) return best;
    if (after_pass) return board.final_score();
    return -solve_last_squares<Empties>(board.swapped(), squares_to_try<Empties>(board.swapped()), -pivot,
                                        odd, nodes, true);
}

OUTFLANK_END_KERNELS
