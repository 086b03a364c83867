#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "engine/eval/counts.hpp"
#include "engine/eval/network/kernels.hpp"
#include "engine/eval/patterns.hpp"
#include "engine/platform/pages.hpp"

namespace outflank {

/// `master`'s evaluation. Each pattern, each side's number of moves and the number of empties select a
/// row of small integers. The rows are summed, and a small head for the stage of the game turns the sum
/// into a score.
///
/// All the patterns of a shape share its rows, but each turns a row's corner values to its own place. So
/// what several patterns say of one corner meets in one part of the sum.
class Network {
public:
    static constexpr std::size_t stages = 12;

    /// As stored in a file.
    struct Parameters {
        std::vector<NetworkRow> rows =
            std::vector<NetworkRow>(row_count + extra_row_count, NetworkRow::blank());
        std::vector<NetworkHead> heads = std::vector<NetworkHead>(stages);
    };

    explicit Network(const Parameters& parameters);

    [[nodiscard]] Parameters parameters() const;

    [[nodiscard]] static std::size_t stage(Board board) {
        return std::min(static_cast<std::size_t>(board.empty_count()) / 5, stages - 1);
    }

    /// Picking the best of several noisy scores flatters the player who moved last. This much for the mover
    /// at the leaves makes searches of odd and even depth agree on average.
    [[nodiscard]] static constexpr Score tempo(int empties) { return {150 - 2 * empties}; }

    /// `Sum` is a parameter so that tests can set the kernels side by side.
    template <class Sum = NativeRowSum>
    [[nodiscard]] Score evaluate(const IndexedBoard& node, Mobility mobility) const {
        const NetworkRow* rows = rows_.data();
        // Working out the addresses in vectors leaves one scalar load for each row.
        std::array<std::uint32_t, PatternIndices::lanes> offsets;
        for (std::size_t i = 0; i < offsets.size(); ++i) {
            offsets[i] = static_cast<std::uint32_t>(node.indices.slot(i)) * std::uint32_t{sizeof(NetworkRow)};
        }
        asm("" : "+m"(offsets));
        Sum sum;
        const auto row = [&](std::size_t pattern) -> const NetworkRow& {
            return *reinterpret_cast<const NetworkRow*>(reinterpret_cast<const char*>(rows) +
                                                        offsets[pattern]);
        };
        add_patterns(sum, row, std::make_index_sequence<pattern_count>());
        for (const int extra : extra_rows(node.board, mobility))
            sum.template add<same_corners>(rows[slot_count + extra]);
        return Score{sum.through(heads_[stage(node.board)]) >> NetworkHead::score_shift};
    }

private:
#ifdef __wasm__
    /// Given straight code, V8 loads every row before it adds any, and runs out of registers. So the patterns
    /// of each turn get a loop, where the first of them stands.
    template <std::size_t First>
    [[gnu::always_inline]] static void add_pattern(auto& sum, const auto& row) {
        constexpr CornerOrder order = CornerOrder::of(patterns[First].placement);
        static constexpr auto alike = [&] {
            std::pair<std::array<std::uint8_t, pattern_count>, std::size_t> list{};
            for (std::uint8_t i = 0; i < pattern_count; ++i) {
                if (CornerOrder::of(patterns[i].placement) == order) list.first[list.second++] = i;
            }
            return list;
        }();
        if constexpr (alike.first.front() == First) {
#pragma GCC unroll 1
            for (std::size_t i = 0; i < alike.second; ++i) sum.template add<order>(row(alike.first[i]));
        }
    }
#else
    template <std::size_t I>
    [[gnu::always_inline]] static void add_pattern(auto& sum, const auto& row) {
        sum.template add<CornerOrder::of(patterns[I].placement)>(row(I));
    }
#endif

    /// A loop, but with each pattern's turn known to the compiler.
    template <std::size_t... I>
    [[gnu::always_inline]] static void add_patterns(auto& sum, const auto& row,
                                                    std::index_sequence<I...> /*all*/) {
        (add_pattern<I>(sum, row), ...);
    }

    LargeArray<NetworkRow> rows_;  ///< Unfolded, by slot, which saves a look-up for every pattern.
    std::vector<NetworkHead> heads_;
};

}  // namespace outflank
