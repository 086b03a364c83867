#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <type_traits>
#include <vector>

#include "engine/eval/network/packed_head.hpp"
#include "engine/eval/network/portable_kernel.hpp"
#include "engine/eval/network/vector_kernel.hpp"
#include "engine/platform/pages.hpp"

namespace outflank {

#ifdef OUTFLANK_AVX512
using NativeKernel = VectorKernel<Lanes512>;
#elif defined(OUTFLANK_AVX2)
using NativeKernel = VectorKernel<Lanes256>;
#elif defined(OUTFLANK_SIMD128)
using NativeKernel = VectorKernel<Lanes128>;
#else
using NativeKernel = PortableKernel;
#endif

/// The maximum of several noisy scores is biased in favour of the player who moved last. A bonus for the
/// mover at the leaves makes searches of odd and even depth agree on average. It is in the steps of a Score.
struct Tempo {
    std::int16_t at_the_end = 150;
    std::int16_t per_empty = -2;
};

/// `master`'s evaluation. Each pattern, each flagged pattern, each side's number of moves and the number of
/// empties select a row of small integers. The rows are summed, and a small head for the stage of the game
/// turns the sum into a score.
///
/// All the patterns of a shape share its rows, but each turns a row's corner values to its own place. So
/// what several patterns say of one corner meets in one part of the sum.
class Network {
public:
    /// All but the rows.
    struct Heads {
        std::vector<NetworkHead> by_stage = std::vector<NetworkHead>(stage_count);
        std::size_t hidden_groups = 1;
        Tempo tempo{};
    };

    /// `next_row()` is called once for each stored row, in order.
    Network(const std::function<NetworkRow()>& next_row, Heads heads);

    /// This one scores every position 0.
    Network() : Network(NetworkRow::blank, {}) {}

    /// The stored rows, in order. They point into this network.
    [[nodiscard]] std::vector<const NetworkRow*> stored_rows() const;

    [[nodiscard]] const Heads& heads() const { return heads_; }
    [[nodiscard]] Network with_heads(Heads heads) const;

    [[nodiscard]] Score tempo(int empties) const {
        return {heads_.tempo.at_the_end + heads_.tempo.per_empty * empties};
    }

    /// `Kernel` is a parameter so that tests can set the kernels side by side.
    template <class Kernel = NativeKernel>
    OUTFLANK_KERNEL [[nodiscard]] Score evaluate(const IndexedBoard& node, Mobility mobility) const {
        // Working out the addresses in vectors leaves one scalar load for each row.
        SelectedSlots<sizeof(NetworkRow)> offsets(node, mobility);
        asm("" : "+m"(offsets));
        const auto* rows = reinterpret_cast<const char*>(rows_.data());
        const auto row_at = [&](std::size_t place) -> const NetworkRow& {
            return *reinterpret_cast<const NetworkRow*>(rows + offsets.slots[place]);
        };
        const int output =
            Kernel::score(row_at, head<typename Kernel::Head>(stage_of(node.board)), heads_.hidden_groups);
        return Score{output >> NetworkHead::score_shift};
    }

private:
    template <class Head>
    [[nodiscard]] const Head& head(std::size_t stage) const {
        if constexpr (std::is_same_v<Head, PackedHead>) {
            return packed_heads_[stage];
        } else {
            return heads_.by_stage[stage];
        }
    }

    LargeArray<NetworkRow>
        rows_;  ///< By slot, with the mirror images, which saves a look-up for every pattern.
    Heads heads_;
    std::vector<PackedHead> packed_heads_;
};

}  // namespace outflank
