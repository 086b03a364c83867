#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "tools/train/kernels/block.hpp"

/// Choosing a position's rows, and adding them up. A *feature* is anything that selects one row: a pattern, a
/// flagged pattern or a count.
namespace outflank::trainer {

constexpr std::size_t most_features = 96;
constexpr std::size_t count_features = 3;

/// A row is one or more *layers*. Each is laid out as a `NetworkRow`: the four corners, then the board.
constexpr std::size_t layer_blocks = network_width / block_size;

/// The row that a feature selects.
struct Selection {
    static constexpr int view_bits = 8;

    std::uint32_t bits;

    [[nodiscard]] constexpr std::size_t row() const { return bits >> view_bits; }

    /// Twice the feature's number, plus 1 if the row is stored as the mirror image of what the feature saw.
    [[nodiscard]] constexpr std::size_t view() const { return bits % (1U << view_bits); }
};

/// By feature: the number of the configuration that it sees.
struct alignas(64) Configurations {
    std::array<std::uint16_t, most_features> numbers;

    constexpr void add(const Configurations& other) {
        for (std::size_t i = 0; i < most_features; ++i)
            numbers[i] = static_cast<std::uint16_t>(numbers[i] + other.numbers[i]);
    }
};

/// The squares in each state but one: empty, and a move for neither side.
using SquareStates = std::array<Bitboard, 5>;

constexpr SquareStates square_states(Board board, Mobility mobility) {
    return {board.player, board.opponent, mobility.player & ~mobility.opponent,
            mobility.opponent & ~mobility.player, mobility.player & mobility.opponent};
}

struct FeatureTables {
    Configurations on_empty_board;

    /// By state, then square: what changes when an empty square takes that state.
    std::array<std::array<Configurations, square_count>, std::tuple_size_v<SquareStates>> changes;

    std::array<std::uint32_t, most_features> first_slots;
    std::array<CornerOrder, 2 * most_features> turns;       ///< By view: from a stored row to the sum.
    std::array<CornerOrder, 2 * most_features> turns_back;  ///< By view: from the sum to the stored row.
    std::size_t size;
    std::size_t first_count;  ///< The three counts follow the plain patterns.
};

/// An item is a board.
struct SelectRows {
    const FeatureTables* features;
    std::span<const Selection> by_slot;  ///< With the views of feature 0.
    std::span<const Board> boards;
    std::span<Selection> selections;

    OUTFLANK_ANY_DEVICE void operator()(std::size_t item) const {
        const Board board = boards[item];
        const Mobility mobility{moves_of(board), moves_of(board.swapped())};
        const SquareStates states = square_states(board, mobility);
        Configurations seen = features->on_empty_board;
        for (std::size_t state = 0; state < states.size(); ++state) {
            for (const Square square : Squares(states[state]))
                seen.add(features->changes[state][index(square)]);
        }
        std::size_t place = features->first_count;
        for (const int row : extra_rows(board, mobility))
            seen.numbers[place++] = static_cast<std::uint16_t>(row);

        const std::span<Selection> own = record_of(selections, item, features->size);
        for (std::uint32_t i = 0; i < own.size(); ++i)
            own[i] = {by_slot[features->first_slots[i] + seen.numbers[i]].bits + 2 * i};
    }
};

/// The block that `turn` brings to place `block` of a row.
constexpr std::size_t source_block(std::size_t block, CornerOrder turn) {
    const std::size_t place = block % layer_blocks;
    return place < corner_count ? block - place + turn.source(place) : block;
}

/// An item is a board. This kind of kernel works on `Count` blocks of a row at a time: see `BlockKernel`.
struct SumRows {
    static constexpr std::size_t blocks_on_cpu = layer_blocks;

    std::size_t blocks;
    const FeatureTables* features;
    std::span<const ByteBlock> rows;
    std::span<const Selection> selections;
    std::span<SumBlock> sums;

    template <std::size_t Count>
    OUTFLANK_ANY_DEVICE void run(std::size_t item, std::size_t part) const {
        const std::span<const Selection> own = record_of(selections, item, features->size);
        const std::size_t next_item = std::min((item + 1) * own.size(), selections.size() - own.size());
        std::array<SumBlock, Count> sum{};
        for (std::size_t feature = 0; feature < own.size(); ++feature) {
            prefetch(&rows[selections[next_item + feature].row() * blocks + part * Count], Count);
            const std::span<const ByteBlock> row = record_of(rows, own[feature].row(), blocks);
            const CornerOrder turn = features->turns[own[feature].view()];
#pragma GCC unroll 8
            for (std::size_t i = 0; i < Count; ++i) sum[i] += row[source_block(part * Count + i, turn)];
        }
        for (std::size_t i = 0; i < Count; ++i) sums[item * blocks + part * Count + i] = sum[i];
    }
};

}  // namespace outflank::trainer
