#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <optional>

#include "engine/board/board.hpp"
#include "engine/platform/pages.hpp"
#include "engine/search/window.hpp"

OUTFLANK_BEGIN_KERNELS

/// What the table holds for one position. Each bound has its own selectivity, so that a selective search
/// can add to a proof without passing for one.
struct ProbeResult {
    std::int16_t lower = -infinite_score.value;
    std::int16_t upper = infinite_score.value;
    Selectivity lower_selectivity = Selectivity::p73;
    Selectivity upper_selectivity = Selectivity::p73;
    std::uint8_t depth = 0;
    Move move = Move::none;

    /// A bound that answers the null window above `alpha`, if there is one that is thorough enough.
    [[nodiscard]] std::optional<Outcome> settle(Score alpha, Effort effort) const {
        if (depth < effort.depth) return std::nullopt;
        if (lower > alpha.value && lower_selectivity >= effort.selectivity) {
            return Outcome{Score{lower}, move, lower_selectivity == Selectivity::p100};
        }
        if (upper <= alpha.value && upper_selectivity >= effort.selectivity) {
            return Outcome{Score{upper}, move, upper_selectivity == Selectivity::p100};
        }
        return std::nullopt;
    }

    /// Takes in a search of the same depth. Where it contradicts an old bound, the old one goes.
    void learn(Outcome outcome, Window window, Selectivity selectivity);
};

/// The transposition table, shared by all threads. An entry holds the whole board, so no collision can
/// spoil an exact score, and a sequence lock, so no race can.
class TranspositionTable {
public:
    explicit TranspositionTable(std::size_t mebibytes) : buckets_((mebibytes << 20) / sizeof(Bucket)) {}

    /// Forgets everything, in no time: entries from earlier searches count as empty.
    void clear() {
        start_search(0);
        oldest_valid_ = search_;
        buckets_in_use_ = 1;
    }

    /// Marks the entries so far as the first to be replaced, and makes `room` for so many bytes of new ones.
    /// A small search keeps to a small part of the table: touching all of it would cost more than the search.
    void start_search(std::size_t room);

    void prefetch(Board board) const { __builtin_prefetch(&bucket_of(board)); }

    /// Knows nothing if the board is not there.
    [[nodiscard]] ProbeResult find(Board board) const {
        for (const Entry& entry : bucket_of(board).entries) {
            const std::uint32_t sequence = entry.sequence.load(std::memory_order_acquire);
            if (!holds(entry, board)) continue;
            const std::uint64_t bits = entry.data.load(std::memory_order_acquire);
            if (sequence % 2 == 0 && entry.sequence.load(std::memory_order_relaxed) == sequence) {
                return std::bit_cast<ProbeResult>(bits);
            }
        }
        return {};
    }

    void store(Board board, Outcome outcome, Window window, Effort effort);

private:
    struct Entry {
        std::atomic<std::uint32_t> sequence;  ///< Odd while a thread writes.
        std::atomic<std::uint32_t> search;    ///< The number of the search that last wrote here.
        std::atomic<Bitboard> player;
        std::atomic<Bitboard> opponent;
        std::atomic<std::uint64_t> data;
    };

    struct alignas(64) Bucket {
        std::array<Entry, 2> entries;
    };

    [[nodiscard]] Bucket& bucket_of(Board board) const {
        return buckets_.data()[((board.hash() >> 32) * buckets_in_use_) >> 32];
    }

    [[nodiscard]] bool holds(const Entry& entry, Board board) const {
        return entry.player.load(std::memory_order_acquire) == board.player &&
               entry.opponent.load(std::memory_order_acquire) == board.opponent &&
               entry.search.load(std::memory_order_acquire) >= oldest_valid_;
    }

    [[nodiscard]] int worth(const Entry& entry) const;

    LargeArray<Bucket> buckets_;
    std::size_t buckets_in_use_ = 1;
    std::uint32_t search_ = 1;
    std::uint32_t oldest_valid_ = 1;
};

OUTFLANK_END_KERNELS
