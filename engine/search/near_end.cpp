#include "engine/search/near_end.hpp"

#include <algorithm>
#include <utility>

#include "engine/search/children.hpp"

OUTFLANK_BEGIN_KERNELS
namespace {

/// Up to here, scoring the moves costs more than it saves.
constexpr int unsorted_empties = 5;

/// The least key above `last`. As unsigned differences, those that have had their turn are the largest.
template <std::size_t Size>
int key_after(int last, const std::array<int, Size>& keys) {
    unsigned gap = UINT32_MAX;
    for (const int key : keys) gap = std::min(gap, static_cast<unsigned>(key - last - 1));
    return last + 1 + static_cast<int>(gap);
}

}  // namespace

template <int Empties>
[[gnu::always_inline]] inline Discs NearEndSolver::try_in_turn(std::size_t size, auto next_child, Discs pivot,
                                                               Bitboard odd, Move& first) {
    Discs best = below_any_result;
    for (bool is_eldest = true;; is_eldest = false) {
        const Child& child = next_child(is_eldest);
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

#ifdef OUTFLANK_AVX512
template <int Empties>
Discs NearEndSolver::try_moves_in_lanes(Board board, Bitboard moves, Discs pivot, Bitboard odd, Move& first) {
    ChildLanes<Empties> children(board, moves, odd);
    const auto size = static_cast<std::size_t>(count(moves));
    for (std::size_t lane = 0; Empties >= careful_empties && lane < size; ++lane) {
        const Board child = children.board(lane);
        if (const Entry& seen = slot_of(child); holds(seen, child)) {
            if (-seen.upper > pivot.value) return {-seen.upper};
            if (-seen.lower < pivot.value) children.put_off(lane);
        }
    }
    if (first != Move::none) children.put_first(first);
    return try_in_turn<Empties>(
        size, [&](bool /*is_eldest*/) { return children.take_next(); }, pivot, odd, first);
}
#endif

template <int Empties>
Discs NearEndSolver::try_moves(Board board, Bitboard moves, Discs pivot, Bitboard odd, Move& first) {
#ifdef OUTFLANK_AVX512
    if (Empties <= avx512::lane_count || count(moves) <= avx512::lane_count)
        return try_moves_in_lanes<Empties>(board, moves, pivot, odd, first);
#endif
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
        int cost = move_cost::of<Empties>(bit(move), child, replies, odd, favoured);
        if (const Entry& seen = slot_of(child); Empties >= careful_empties && holds(seen, child)) {
            if (-seen.upper > pivot.value) return {-seen.upper};
            if (-seen.lower < pivot.value) cost += move_cost::known_failure;
        }
        children[size] = {child, replies, move};
        keys[size] = (move == first ? 0 : cost * places) + static_cast<int>(size);
        key = std::min(key, keys[size++]);
    }
    const auto next_child = [&](bool is_eldest) -> const Child& {
        if (!is_eldest) key = key_after(key, keys);
        return children[static_cast<std::size_t>(key) % places];
    };
    return try_in_turn<Empties>(size, next_child, pivot, odd, first);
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

OUTFLANK_END_KERNELS
