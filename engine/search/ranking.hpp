#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/eval/policy/rater.hpp"
#include "engine/search/selectivity.hpp"

OUTFLANK_BEGIN_KERNELS

/// A position's moves in the order of the policy, each with its *gap*: how far it is rated below the first.
class Ranking {
public:
    /// This many fit in a cache line with their board. Hardly any position has more.
    static constexpr int most_moves = 23;

    static constexpr int widest_gap = 511;

    Ranking() = default;

    /// `legal` holds from 1 to `most_moves` moves.
    Ranking(const Policy& policy, const IndexedBoard& node, Bitboard legal) {
        constexpr std::size_t lanes = MoveRatings::most_moves;
        const MoveRatings rated = rate_moves(policy, node, legal);
        const auto size = static_cast<std::size_t>(count(legal));
        std::int16_t best = INT16_MIN;
        for (std::size_t i = 0; i < size; ++i) best = std::max(best, rated.ratings[i]);

        // A key's place is the number of smaller keys. Counting them takes no branch, and vectorises.
        MoveRatings::Lanes keys;
#pragma GCC unroll 1
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const auto gap =
                std::min<std::uint16_t>(static_cast<std::uint16_t>(best - rated.ratings[lane]), widest_gap);
            keys[lane] = static_cast<std::int16_t>(gap * square_count + rated.squares[lane]);
        }
        MoveRatings::Lanes places{};
        for (std::size_t i = 0; i < size; ++i) {
#pragma GCC unroll 1
            for (std::size_t lane = 0; lane < lanes; ++lane)
                places[lane] = static_cast<std::int16_t>(places[lane] + (keys[i] < keys[lane] ? 1 : 0));
        }
        for (std::size_t i = 0; i < size; ++i)
            keys_[static_cast<std::size_t>(places[i])] = static_cast<std::uint16_t>(keys[i]);
        size_ = static_cast<std::uint16_t>(size);
    }

    [[nodiscard]] std::size_t size() const {
        return size_;
    }
    [[nodiscard]] Square move(std::size_t rank) const {
        return static_cast<Square>(keys_[rank] % square_count);
    }
    [[nodiscard]] int gap(std::size_t rank) const {
        return keys_[rank] / square_count;
    }

    /// Whether there is a move of this rank, and it is the first or its gap is less than `margin`.
    [[nodiscard]] bool is_within(std::size_t rank, int margin) const {
        return rank == 0 || (rank < size_ && gap(rank) < margin);
    }

private:
    std::array<std::uint16_t, most_moves> keys_{};
    std::uint16_t size_ = 0;
};

/// The gap from which a search leaves moves out. It grows with the depth, so no move is left out for ever. It
/// shrinks with the `shortfall` of the static score below alpha, which few moves can make up.
[[nodiscard]] constexpr int pruning_margin(int depth, Selectivity selectivity, Score shortfall) {
    constexpr int at_last_ply = 58;
    constexpr int per_ply = 21;
    constexpr int per_disc = 11;
    const int margin = at_last_ply + per_ply * (depth - 1) - per_disc * shortfall.value / steps_per_disc;
    return margin + rating_one * static_cast<int>(selectivity);
}

/// One thread's recent rankings. Probes and iterations come back to the same nodes again and again.
class RankingCache {
public:
    /// The result is a copy, because the search below the node may take its slot.
    [[gnu::noinline]] Ranking get(const Policy& policy, const IndexedBoard& node, Bitboard legal) {
        Slot& slot = slots_[node.board.hash() >> (64 - slot_bits)];
        if (slot.board != node.board) slot = {node.board, Ranking(policy, node, legal)};
        return slot.ranking;
    }

private:
    static constexpr int slot_bits = 12;

    struct alignas(64) Slot {
        Board board;
        Ranking ranking;
    };

    std::array<Slot, std::size_t{1} << slot_bits> slots_{};
};

OUTFLANK_END_KERNELS
