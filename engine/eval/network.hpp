#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "engine/eval/network_kernels.hpp"
#include "engine/eval/patterns.hpp"
#include "engine/platform/pages.hpp"

namespace outflank {

/// How many moves each side has. An evaluation is only asked about a mover who has one.
struct Mobility {
    Bitboard player;
    Bitboard opponent;
};

/// `master`'s evaluation. Each pattern, each side's number of moves and the number of empties select a
/// row of small integers. The rows are summed, and a small head for the stage of the game turns the sum
/// into a score.
class Network {
public:
    static constexpr int most_moves = 31;  ///< Any more are counted as this many.
    static constexpr int extra_rows = 2 * (most_moves + 1) + square_count;
    static constexpr std::size_t stages = 12;

    /// As stored in a file.
    struct Parameters {
        std::vector<NetworkRow> rows = std::vector<NetworkRow>(row_count + extra_rows, NetworkRow::blank());
        std::vector<NetworkHead> heads = std::vector<NetworkHead>(stages);
    };

    explicit Network(const Parameters& parameters);

    [[nodiscard]] Parameters parameters() const;

    [[nodiscard]] static std::size_t stage(Board board) {
        return std::min(static_cast<std::size_t>(board.empty_count()) / 5, stages - 1);
    }

    /// The rows that do not come from patterns, counted from the end of those that do.
    [[nodiscard]] static std::array<int, 3> extras(Board board, Mobility mobility) {
        return {std::min(count(mobility.player), most_moves),
                most_moves + 1 + std::min(count(mobility.opponent), most_moves),
                2 * (most_moves + 1) + board.empty_count()};
    }

    /// `Sum` is a parameter so that tests can set the two kernels side by side.
    template <class Sum = native::RowSum>
    [[nodiscard]] Score evaluate(const IndexedBoard& node, Mobility mobility) const {
        const NetworkRow* rows = rows_.data();
        // Working out the addresses in vectors leaves one scalar load for each row.
        std::array<std::uint32_t, PatternIndices::lanes> offsets;
        for (std::size_t i = 0; i < offsets.size(); ++i) {
            offsets[i] = static_cast<std::uint32_t>(node.indices.slot(i)) * std::uint32_t{sizeof(NetworkRow)};
        }
        asm("" : "+m"(offsets));
        Sum sum;
#pragma GCC unroll 64
        for (std::size_t i = 0; i < pattern_count; ++i) {
            sum.add(*reinterpret_cast<const NetworkRow*>(reinterpret_cast<const char*>(rows) + offsets[i]));
        }
        for (const int extra : extras(node.board, mobility)) sum.add(rows[slot_count + extra]);
        return Score{sum.through(heads_[stage(node.board)]) >> NetworkHead::score_shift};
    }

private:
    LargeArray<NetworkRow> rows_;  ///< Unfolded, by slot, which saves a look-up for every pattern.
    std::vector<NetworkHead> heads_;
};

}  // namespace outflank
