#include "engine/search/near_end.hpp"

#include <algorithm>
#include <utility>

#include "engine/search/last_moves.hpp"

namespace outflank {
namespace {

/// Up to here, scoring the moves costs more than it saves.
constexpr int unsorted_empties = 5;

constexpr int reply_weight = 16;
constexpr int odd_quadrant_weight = 8;
constexpr int corner_weight = 8;

}  // namespace

template <int Empties>
Discs NearEndSolver::solve_with(Board board, Bitboard moves, Discs pivot, Bitboard odd) {
    if constexpr (Empties == 0) {
        ++nodes_;
        return board.final_score();
    } else if constexpr (Empties <= unsorted_empties) {
        return solve_last_squares<Empties>(board, pivot, odd, nodes_);
    } else {
        ++nodes_;
        if (moves == 0) {
            const Bitboard replies = board.swapped().moves();
            return replies == 0 ? board.final_score()
                                : -solve_with<Empties>(board.swapped(), replies, -pivot, odd);
        }
        Entry& slot = table_[board.hash() >> (64 - table_bits)];
        Entry known{board, epoch_, -best_result.value, best_result.value, Move::none};
        if (slot.board == board && slot.epoch == epoch_) {
            known = slot;
            if (known.lower > pivot.value) return {known.lower};
            if (known.upper < pivot.value) return {known.upper};
        }
        if (const Discs ceiling = try_stability(board, pivot); ceiling < pivot) return ceiling;

        // A key is a move's cost above its square's number, so the least key names the next move to try.
        std::array<Bitboard, square_count> flipped;
        std::array<Bitboard, square_count> replies;
        std::array<int, Empties> keys;
        keys.fill(INT32_MAX);
        std::size_t size = 0;
        for (const Square move : Squares(moves)) {
            const std::size_t i = index(move);
            flipped[i] = board.flips(move);
            replies[i] = board.after(move, flipped[i]).moves();
            const int cost = reply_weight * weighted_mobility(replies[i]) +
                             odd_quadrant_weight * static_cast<int>(!contains(odd, move)) +
                             corner_weight * static_cast<int>(!contains(corner_squares, move));
            keys[size++] = (move == known.move ? 0 : cost * square_count) + static_cast<int>(i);
        }

        Discs best = below_any_result;
        for (int last_key = -1; size > 0 && best < pivot; --size) {
            int key = INT32_MAX;
            for (const int candidate : keys)
                key = std::min(key, candidate > last_key ? candidate : INT32_MAX);
            last_key = key;
            const auto move = static_cast<Square>(key & (square_count - 1));
            const std::size_t i = index(move);
            const Discs score = -solve_with<Empties - 1>(board.after(move, flipped[i]), replies[i], -pivot,
                                                         odd ^ quadrant_of[i]);
            if (score > pivot) known.move = move;
            best = std::max(best, score);
        }
        (best > pivot ? known.lower : known.upper) = static_cast<std::int8_t>(best.value);
        slot = known;
        return best;
    }
}

Discs NearEndSolver::solve(Board board, Discs pivot, std::uint64_t& nodes) {
    // The number of empties is a template parameter, which gives each ply its own branch history.
    constexpr auto by_empties = []<int... Empties>(std::integer_sequence<int, Empties...>) {
        return std::array{&NearEndSolver::solve_with<Empties>...};
    }
    (std::make_integer_sequence<int, most_empties + 1>());

    nodes_ = 0;
    const auto routine = by_empties[static_cast<std::size_t>(board.empty_count())];
    const Discs result = (this->*routine)(board, board.moves(), pivot, odd_quadrants(board.empties()));
    nodes += nodes_ - 1;
    return result;
}

}  // namespace outflank
