#pragma once

#include <cstdint>
#include <vector>

#include "engine/board/board.hpp"

OUTFLANK_BEGIN_KERNELS

/// The solver's middle tier. It tries first the moves that leave the fewest replies, and keeps a small
/// table of its own, which needs no lock and stays in the processor's cache. One serves each thread.
class NearEndSolver {
public:
    static constexpr int most_empties = 12;

    /// A lower bound above the odd `pivot`, or an upper bound below it. It counts the nodes below `board`.
    [[nodiscard]] Discs solve(Board board, Discs pivot, std::uint64_t& nodes);

    /// What the table holds is always true. Clearing it only makes node counts repeatable.
    void clear() { ++epoch_; }

private:
    struct Entry {
        Board board;
        std::uint32_t epoch;
        std::int8_t lower;
        std::int8_t upper;
        Move move;
    };

    static constexpr int table_bits = 13;

    [[nodiscard]] Entry& slot_of(Board board) { return table_[board.hash() >> (64 - table_bits)]; }
    [[nodiscard]] bool holds(const Entry& slot, Board board) const {
        return ((slot.board.player ^ board.player) | (slot.board.opponent ^ board.opponent) |
                (slot.epoch ^ epoch_)) == 0;
    }

    template <int Empties>
    Discs solve_with(Board board, Bitboard moves, Discs pivot, Bitboard odd);

    /// `first` is the move to try first, if any, and becomes the one that beats the pivot, if any.
    template <int Empties>
    Discs try_moves(Board board, Bitboard moves, Discs pivot, Bitboard odd, Move& first);

    /// The same for AVX-512, and at most eight moves.
    template <int Empties>
    Discs try_moves_in_lanes(Board board, Bitboard moves, Discs pivot, Bitboard odd, Move& first);

    /// Solves the `size` children that `next_child(is_eldest)` hands out, until one beats the pivot.
    template <int Empties>
    Discs try_in_turn(std::size_t size, auto next_child, Discs pivot, Bitboard odd, Move& first);

    std::vector<Entry> table_ = std::vector<Entry>(std::size_t{1} << table_bits);
    std::uint32_t epoch_ = 1;
    std::uint64_t nodes_ = 0;
};

/// A move's replies as the solver weighs them: a corner counts twice.
inline int weighted_mobility(Bitboard moves) {
    return count(moves) + count(moves & corner_squares);
}

OUTFLANK_END_KERNELS
