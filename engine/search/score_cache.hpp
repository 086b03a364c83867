#pragma once

#include <cstdint>
#include <vector>

#include "engine/board/board.hpp"

namespace outflank {

/// Recent static scores. Ordering, ProbCut and the leaves all ask about the same boards.
class ScoreCache {
public:
    /// The remembered score, or else that of `evaluate()`.
    template <class Evaluate>
    Score get(Board board, Evaluate evaluate) {
        // The hash's top bits choose the slot. Its low 48 lie above the score, to say whose it is.
        const std::uint64_t hash = board.hash();
        std::uint64_t& slot = slots_[hash >> (64 - slot_bits)];
        if ((slot ^ (hash << 16)) <= UINT16_MAX) return {static_cast<std::int16_t>(slot)};
        const Score score = evaluate();
        slot = (hash << 16) | static_cast<std::uint16_t>(score.value);
        return score;
    }

private:
    static constexpr int slot_bits = 14;

    std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(std::size_t{1} << slot_bits);
};

}  // namespace outflank
