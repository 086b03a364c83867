#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/search/last_moves.hpp"

/// The children of a node in the solver's middle tier, and the order in which it tries them: the cheapest
/// first, and of two that cost the same, the one whose move is nearer to a1.
OUTFLANK_BEGIN_KERNELS

/// From here up, a closer look at each move pays: at its frontier, and at what the table knows of it.
constexpr int careful_empties = 8;

struct Child {
    Board board;
    Bitboard moves;
    Square move;
};

/// What makes a move less worth trying.
namespace move_cost {

#ifdef OUTFLANK_AVX512
using avx512::count;
using outflank::count;
#endif

constexpr int known_failure = 1000;

/// The move is a set of one square. It and what follows from it may also be eight of each, in lanes. The
/// weights were chosen to minimise the nodes, on positions that the solver met in our own games.
template <int Empties, class Set>
[[gnu::always_inline]] inline auto of(Set move, const auto& child, Set replies, Bitboard odd,
                                      Bitboard favoured) {
    auto cost = 16 * count(replies);
    const auto unless_in = [&](Bitboard squares, int extra) {
        cost = (move & squares) != 0 ? cost : cost + extra;
    };
    if constexpr (Empties < careful_empties) {
        unless_in(odd, 8);
        unless_in(favoured, 6);
        unless_in(~x_squares, 4);
        return cost + 8 * count(replies & corner_squares) + 4 * count(replies & edge_squares);
    } else {
        unless_in(odd, 6);
        unless_in(corner_squares, 8);
        unless_in(~x_squares, 6);
        const auto frontier = count(with_neighbours(child.opponent) & child.empties());
        // Our discs in the middle, and squares of the edge that are not ours.
        const auto misplaced = count(child.opponent ^ edge_squares);
        return cost + 12 * count(replies & corner_squares) + 8 * count(replies & favoured) + 3 * frontier +
               misplaced;
    }
}

}  // namespace move_cost

#ifdef OUTFLANK_AVX512

/// Makes up to eight children at once, with no loop whose end the processor would have to guess.
template <int Empties>
class ChildLanes {
public:
    [[gnu::always_inline]] ChildLanes(Board board, Bitboard moves, Bitboard odd)
        : moves_(avx512::one_by_one(moves)) {
        const avx512::Boards parent{avx512::Bitboards{} + board.player, avx512::Bitboards{} + board.opponent};
        children_ = parent.after(moves_, parent.flips(moves_));
        replies_ = children_.moves();
        const auto costs =
            move_cost::of<Empties>(moves_, children_, replies_, odd, favoured_squares(board.empties()));
        costs_ = _mm512_mask_cvtepi64_epi16(_mm_set1_epi16(never), lanes_with(moves), avx512::raw(costs));
    }

    [[nodiscard]] Board board(std::size_t number) const {
        return {children_.player[number], children_.opponent[number]};
    }
    void put_first(Square move) { costs_ = _mm_mask_set1_epi16(costs_, lanes_with(bit(move)), 0); }
    void put_off(std::size_t number) {
        costs_ = _mm_mask_add_epi16(costs_, lane(number), costs_, _mm_set1_epi16(move_cost::known_failure));
    }

    /// There must be one left.
    [[nodiscard]] Child take_next() {
        const auto number = static_cast<std::size_t>(_mm_cvtsi128_si32(_mm_minpos_epu16(costs_)) >> 16);
        costs_ = _mm_mask_set1_epi16(costs_, lane(number), never);
        return {board(number), replies_[number], first_square(moves_[number])};
    }

private:
    /// Costs are compared without a sign, so this is the highest.
    static constexpr std::int16_t never = -1;

    static __mmask8 lane(std::size_t number) { return static_cast<__mmask8>(1U << number); }
    [[nodiscard]] __mmask8 lanes_with(Bitboard moves) const {
        return _mm512_test_epi64_mask(avx512::raw(moves_), avx512::raw(avx512::Bitboards{} + moves));
    }

    avx512::Bitboards moves_;
    avx512::Boards children_;
    avx512::Bitboards replies_;
    __m128i costs_;
};

#endif

OUTFLANK_END_KERNELS
