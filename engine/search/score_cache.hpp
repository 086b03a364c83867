#pragma once

#include <atomic>
#include <cstdint>

#include "engine/board/board.hpp"
#include "engine/platform/pages.hpp"

namespace outflank {

/// Recent static scores, shared by all threads. Ordering, ProbCut and the leaves all ask about the same
/// boards.
class ScoreCache {
public:
    /// The remembered score, or else that of `evaluate()`.
    template <class Evaluate>
    Score get(Board board, Evaluate evaluate) {
        // The hash's top bits choose the slot. Its low 48 lie above the score, to say whose it is.
        const std::uint64_t hash = board.hash();
        std::atomic<std::uint64_t>& slot = slot_of(hash);
        const std::uint64_t held = slot.load(std::memory_order_relaxed);
        if ((held ^ (hash << 16)) <= UINT16_MAX) return {static_cast<std::int16_t>(held)};
        const Score score = evaluate();
        slot.store((hash << 16) | static_cast<std::uint16_t>(score.value), std::memory_order_relaxed);
        return score;
    }

    void prefetch(Board board) { __builtin_prefetch(&slot_of(board.hash())); }

private:
    static constexpr int slot_bits = 18;

    std::atomic<std::uint64_t>& slot_of(std::uint64_t hash) { return slots_[hash >> (64 - slot_bits)]; }

    LargeArray<std::atomic<std::uint64_t>> slots_{std::size_t{1} << slot_bits};
};

}  // namespace outflank
