#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "engine/eval/corner_order.hpp"
#include "engine/eval/network/flagged.hpp"

/// Which of the network's rows a position selects. The slots of the patterns come first, then those of the
/// three counts, then those of the flagged patterns.
OUTFLANK_BEGIN_KERNELS

constexpr int first_flagged_slot = slot_count + extra_row_count;
constexpr int network_slot_count = first_flagged_slot + flagged_slot_count;

// A file leaves out the slots that are mirror images of earlier ones. The rest are its *stored rows*.
constexpr std::size_t unflagged_row_count = row_count + extra_row_count;
constexpr std::size_t network_row_count = 224'705;

/// The slots that a position selects, each times `Scale`. The gaps let them be worked out in whole vectors.
template <std::uint32_t Scale = 1>
struct SelectedSlots {
    static constexpr std::size_t first_flagged = PatternIndices::lanes;
    static constexpr std::size_t first_count = first_flagged + std::tuple_size_v<FlaggedIndices>;

    alignas(64) std::array<std::uint32_t, first_count + 3> slots;

    /// The mover must have a move.
    [[gnu::always_inline]] SelectedSlots(const IndexedBoard& node, Mobility mobility) {
        static constexpr auto first_slots = [] {
            std::array<std::uint32_t, std::tuple_size_v<FlaggedIndices>> first{};
            for (std::size_t i = 0; i < flagged_count; ++i)
                first[i] = static_cast<std::uint32_t>(first_flagged_slot + flagged_patterns[i].first_slot);
            return first;
        }();
        for (std::size_t i = 0; i < first_flagged; ++i)
            slots[i] = static_cast<std::uint32_t>(node.indices.slot(i)) * Scale;
        const FlaggedIndices flagged = flagged_indices(node.board, mobility);
#pragma GCC unroll 1
        for (std::size_t i = 0; i < flagged.size(); ++i)
            slots[first_flagged + i] = (first_slots[i] + flagged[i]) * Scale;
        std::size_t place = first_count;
        for (const int extra : extra_rows(node.board, mobility))
            slots[place++] = static_cast<std::uint32_t>(slot_count + extra) * Scale;
    }
};

/// One of the rows that are summed.
struct Summand {
    std::uint8_t place;  ///< In `SelectedSlots`.
    CornerOrder turn;    ///< Brings the row's corner values to where its pattern lies.
};

constexpr std::size_t summand_count = pattern_count + flagged_count + 3;

/// Grouped by shape.
inline constexpr auto summands = [] {
    std::array<Summand, summand_count> all{};
    std::size_t size = 0;
    const auto add = [&](std::size_t place, Symmetry placement) {
        all[size++] = {static_cast<std::uint8_t>(place), CornerOrder::of(placement)};
    };
    for (std::size_t i = 0; i < pattern_count; ++i) add(i, patterns[i].placement);
    for (std::size_t i = 0; i < 3; ++i) add(SelectedSlots<>::first_count + i, {});
    for (std::size_t i = 0; i < flagged_count; ++i)
        add(SelectedSlots<>::first_flagged + i, flagged_patterns[i].placement);
    return all;
}();

/// Calls `visit(shape, first_slot)` for each shape, flagged or not.
void for_each_shape(auto visit) {
    std::size_t slot = 0;
    for (const std::span<const Shape> list :
         {std::span<const Shape>(shapes), std::span<const Shape>(flagged_shapes)}) {
        for (const Shape& shape : list) {
            visit(shape, slot);
            slot += static_cast<std::size_t>(shape.configurations());
        }
        slot += extra_row_count;
    }
}

/// Goes through the slots in order. It calls `stored(slot)` for a stored row, and `mirrored(slot, image,
/// turn)` for a slot that holds the row of the earlier slot `image`, turned.
void for_each_slot(auto stored, auto mirrored) {
    std::size_t slot = 0;
    for_each_shape([&](const Shape& shape, std::size_t first_slot) {
        // The counts lie between two shapes.
        while (slot < first_slot) stored(slot++);
        const CornerOrder turn = CornerOrder::of(shape.mirror());
        fold_shape(shape, first_slot, stored,
                   [&](std::size_t later, std::size_t image) { mirrored(later, image, turn); });
        slot += static_cast<std::size_t>(shape.configurations());
    });
}

OUTFLANK_END_KERNELS
