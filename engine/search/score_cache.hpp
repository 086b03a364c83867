#pragma once

#include <array>
#include <cstdint>

#include "engine/board/board.hpp"

OUTFLANK_BEGIN_KERNELS

/// One thread's recent static scores. Ordering, ProbCut and the leaves all ask about the same boards, and
/// soon after each other. So it is small: waiting for memory would cost more than the further hits would
/// save.
class ScoreCache {
public:
    /// The remembered score, or else that of `evaluate()`.
    template <class Evaluate>
    Score get(Board board, Evaluate evaluate) {
        // The hash's top bits choose the slot. Its low 48 lie above the score, to say whose it is.
        const std::uint64_t hash = board.hash();
        std::uint64_t& slot = slot_of(hash);
        if ((slot ^ (hash << 16)) <= UINT16_MAX) return {static_cast<std::int16_t>(slot)};
        const Score score = evaluate();
        slot = (hash << 16) | static_cast<std::uint16_t>(score.value);
        return score;
    }

    void prefetch(Board board) { __builtin_prefetch(&slot_of(board.hash())); }

private:
    static constexpr int slot_bits = 15;

    std::uint64_t& slot_of(std::uint64_t hash) { return slots_[hash >> (64 - slot_bits)]; }

    std::array<std::uint64_t, std::size_t{1} << slot_bits> slots_{};
};

OUTFLANK_END_KERNELS
