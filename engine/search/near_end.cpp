#include "engine/search/near_end.hpp"

#include <algorithm>
#include <utility>

#include "engine/search/last_moves.hpp"

namespace outflank {
namespace {

/// Up to here, scoring the moves costs more than it saves.
constexpr int unsorted_empties = 5;

/// From here up, a closer look at each move pays: at its frontier, and at what the table knows of it.
constexpr int careful_empties = 8;

// What makes a move less worth trying.
constexpr int reply_cost = 16;
constexpr int even_quadrant_cost = 8;
constexpr int not_corner_cost = 8;
constexpr int not_favoured_cost = 6;
constexpr int x_square_cost = 8;
constexpr int frontier_cost = 3;
constexpr int known_failure_cost = 1000;

template <int Empties>
int cost_of(Square move, Board child, Bitboard replies, Bitboard odd, Bitboard favoured) {
    const auto unless_in = [&](Bitboard squares, int cost) { return contains(squares, move) ? 0 : cost; };
    const int cost = reply_cost * weighted_mobility(replies) + unless_in(odd, even_quadrant_cost) +
                     unless_in(corner_squares, not_corner_cost) + unless_in(favoured, not_favoured_cost);
    if constexpr (Empties < careful_empties) return cost;
    return cost + unless_in(~x_squares, x_square_cost) +
           frontier_cost * count(with_neighbours(child.opponent) & child.empties());
}

/// The least key above `last`. As unsigned differences, those that have had their turn are the largest.
template <std::size_t Size>
int key_after(int last, const std::array<int, Size>& keys) {
    unsigned gap = UINT32_MAX;
    for (const int key : keys) gap = std::min(gap, static_cast<unsigned>(key - last - 1));
    return last + 1 + static_cast<int>(gap);
}

}  // namespace

template <int Empties>
Discs NearEndSolver::try_moves(Board board, Bitboard moves, Discs pivot, Bitboard odd, Move& first) {
    struct Child {
        Board board;
        Bitboard moves;
        Square move;
    };
    // A key is a move's cost above its place in the list, so the least key names the next move to try.
    constexpr int places = 16;
    std::array<Child, Empties> children;
    std::array<int, Empties> keys;
    keys.fill(INT32_MAX);
    const Bitboard favoured = favoured_squares(board.empties());
    std::size_t size = 0;
    int key = INT32_MAX;
    for (const Square move : Squares(moves)) {
        const Board child = board.after(move, board.flips(move));
        const Bitboard replies = child.moves();
        int cost = cost_of<Empties>(move, child, replies, odd, favoured);
        if (const Entry& seen = slot_of(child); Empties >= careful_empties && holds(seen, child)) {
            if (-seen.upper > pivot.value) return {-seen.upper};
            if (-seen.lower < pivot.value) cost += known_failure_cost;
        }
        children[size] = {child, replies, move};
        keys[size] = (move == first ? 0 : cost * places) + static_cast<int>(size);
        key = std::min(key, keys[size++]);
    }

    Discs best = below_any_result;
    for (;; key = key_after(key, keys)) {
        const Child& child = children[static_cast<std::size_t>(key) % places];
        const Discs score =
            -solve_with<Empties - 1>(child.board, child.moves, -pivot, odd ^ quadrant_of[index(child.move)]);
        if (score > pivot) {
            first = child.move;
            return score;
        }
        best = std::max(best, score);
        if (--size == 0) return best;
    }
}

template <int Empties>
Discs NearEndSolver::solve_with(Board board, Bitboard moves, Discs pivot, Bitboard odd) {
    if constexpr (Empties <= 1) {
        ++nodes_;
        return Empties == 0 ? board.final_score()
                            : solve_last_square(board, first_square(board.empties()), pivot);
    } else if constexpr (Empties <= unsorted_empties) {
        return solve_last_squares<Empties>(board, moves, pivot, odd, nodes_);
    } else {
        ++nodes_;
        if (moves == 0) {
            const Bitboard replies = board.swapped().moves();
            return replies == 0 ? board.final_score()
                                : -solve_with<Empties>(board.swapped(), replies, -pivot, odd);
        }
        Entry& slot = slot_of(board);
        Entry known{board, epoch_, -best_result.value, best_result.value, Move::none};
        if (holds(slot, board)) {
            known = slot;
            if (known.lower > pivot.value) return {known.lower};
            if (known.upper < pivot.value) return {known.upper};
        }
        if (const Discs ceiling = try_stability(board, pivot); ceiling < pivot) return ceiling;

        const Discs best = try_moves<Empties>(board, moves, pivot, odd, known.move);
        const auto bound = static_cast<std::int8_t>(best.value);
        slot = {board, epoch_, best > pivot ? bound : known.lower, best > pivot ? known.upper : bound,
                known.move};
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
