#include "engine/search/transposition_table.hpp"

#include <algorithm>

OUTFLANK_BEGIN_KERNELS

void ProbeResult::learn(Outcome outcome, Window window, Selectivity selectivity) {
    const auto score = static_cast<std::int16_t>(outcome.score.value);
    if (outcome.score > window.alpha) {
        lower = score;
        lower_selectivity = selectivity;
        if (upper < score) upper = infinite_score.value;
    }
    if (outcome.score < window.beta) {
        upper = score;
        upper_selectivity = selectivity;
        if (lower > score) lower = -infinite_score.value;
    }
    // When every move fails low, the "best" one means little.
    if (outcome.score > window.alpha || move == Move::none) move = outcome.move;
}

void TranspositionTable::start_search(std::size_t room) {
    // Growing leaves the old entries where no look-up finds them, so it is done in large steps.
    while (buckets_in_use_ < std::min(room / sizeof(Bucket), buckets_.size())) {
        buckets_in_use_ = std::min(4 * buckets_in_use_, buckets_.size());
    }
    if (++search_ != 0) return;
    buckets_ = LargeArray<Bucket>(buckets_.size());
    search_ = oldest_valid_ = 1;
}

int TranspositionTable::worth(const Entry& entry) const {
    const std::uint32_t search = entry.search.load(std::memory_order_relaxed);
    if (search < oldest_valid_) return -1;
    const auto known = std::bit_cast<ProbeResult>(entry.data.load(std::memory_order_relaxed));
    return known.depth + (search == search_ ? square_count : 0);
}

void TranspositionTable::store(Board board, Outcome outcome, Window window, Effort effort) {
    auto& [first, second] = bucket_of(board).entries;
    const bool use_first = holds(first, board) || (!holds(second, board) && worth(first) <= worth(second));
    Entry& entry = use_first ? first : second;

    // If another thread is writing here, losing this result is cheaper than waiting.
    std::uint32_t sequence = entry.sequence.load(std::memory_order_relaxed) & ~1U;
    if (!entry.sequence.compare_exchange_strong(sequence, sequence + 1, std::memory_order_acquire)) return;

    ProbeResult known;
    if (holds(entry, board)) known = std::bit_cast<ProbeResult>(entry.data.load(std::memory_order_relaxed));
    if (known.depth < effort.depth)
        known = {.depth = static_cast<std::uint8_t>(effort.depth), .move = known.move};
    if (known.depth == effort.depth) known.learn(outcome, window, effort.selectivity);

    entry.search.store(search_, std::memory_order_release);
    entry.player.store(board.player, std::memory_order_release);
    entry.opponent.store(board.opponent, std::memory_order_release);
    entry.data.store(std::bit_cast<std::uint64_t>(known), std::memory_order_release);
    entry.sequence.store(sequence + 2, std::memory_order_release);
}

OUTFLANK_END_KERNELS
