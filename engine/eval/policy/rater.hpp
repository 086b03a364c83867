#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "engine/eval/policy/byte_lanes.hpp"
#include "engine/eval/policy/kernel_avx512.hpp"
#include "engine/eval/policy/policy.hpp"

/// The policy's arithmetic. All its kernels give the same numbers, because they saturate in the same order.
OUTFLANK_BEGIN_KERNELS

struct PortablePolicySums {
    static BoardValues board_values(const Policy& policy, const IndexedBoard& node) {
        const auto add = [](std::int8_t& sum, std::int8_t value) {
            sum = static_cast<std::int8_t>(std::clamp(sum + value, INT8_MIN, INT8_MAX));
        };
        BoardValues values{};
        for (std::size_t pattern = 0; pattern < pattern_count; ++pattern) {
            const PolicyRow& row = policy.row(node, pattern);
            // No move collects a value from the mover's own discs.
            for (const Square square : Squares(rated_sets[pattern] & ~node.board.player)) {
                const auto place = static_cast<std::uint8_t>(rated_places[pattern][index(square)]);
                add(values.move[index(square)], row.move[place]);
                add(values.effect[index(square)], row.effect[place]);
            }
        }
        return values;
    }

    static int sum_over(const BoardBytes& values, Bitboard squares) {
        return portable::sum_over(values, squares);
    }
};

template <class Lanes>
struct VectorPolicySums {
    static BoardValues board_values(const Policy& policy, const IndexedBoard& node) {
        constexpr std::size_t width = sizeof(Lanes);
        constexpr std::size_t parts = square_count / width;
        constexpr Bitboard first_part = all_squares >> (square_count - width);
        std::array<Lanes, parts> move{};
        std::array<Lanes, parts> effect{};
        // Once the loops are unrolled, the compiler drops the parts of the board that a pattern misses.
#pragma GCC unroll 64
        for (std::size_t pattern = 0; pattern < pattern_count; ++pattern) {
            const PolicyRow& row = policy.row(node, pattern);
#pragma GCC unroll 4
            for (std::size_t part = 0; part < parts; ++part) {
                if ((rated_sets[pattern] & first_part << (part * width)) == 0) continue;
                move[part].add_at(&rated_places[pattern][part * width], row.move);
                effect[part].add_at(&rated_places[pattern][part * width], row.effect);
            }
        }
        return {std::bit_cast<BoardBytes>(move), std::bit_cast<BoardBytes>(effect)};
    }

    static int sum_over(const BoardBytes& values, Bitboard squares) {
        return Lanes::sum_over(values, squares);
    }
};

/// Rates one move after another.
template <class Sums>
struct PolicyKernel {
    [[gnu::always_inline]] static MoveRatings rate(const Policy& policy, const IndexedBoard& node,
                                                   Bitboard legal) {
        const BoardValues values = Sums::board_values(policy, node);
        const PolicyHead& head = policy.head(node.board);
        MoveRatings rated{};
        std::size_t lane = 0;
        for (const Square move : Squares(legal)) {
            const Bitboard flipped = node.board.flips(move);
            const Bitboard replies = node.board.after(move, flipped).moves();
            rated.squares[lane] = static_cast<std::int16_t>(move);
            rated.ratings[lane++] = static_cast<std::int16_t>(
                BoardValues::move_weight * values.move[index(move)] +
                Sums::sum_over(values.effect, flipped | replies) + head.by_square[index(move)] +
                head.by_replies[counted_moves(replies)]);
        }
        return rated;
    }
};

#ifdef OUTFLANK_AVX512
using NativePolicyKernel = avx512::PolicyKernel;
#elif defined(OUTFLANK_AVX2) || defined(__aarch64__) || defined(__wasm_simd128__)
using NativePolicyKernel = PolicyKernel<VectorPolicySums<native::ByteLanes>>;
#else
using NativePolicyKernel = PolicyKernel<PortablePolicySums>;
#endif

/// `legal` holds at most `MoveRatings::most_moves` legal moves.
[[nodiscard, gnu::noinline]] inline MoveRatings rate_moves(const Policy& policy, const IndexedBoard& node,
                                                           Bitboard legal) {
    return NativePolicyKernel::rate(policy, node, legal);
}

OUTFLANK_END_KERNELS
