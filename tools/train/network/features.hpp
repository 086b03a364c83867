#pragma once

#include <span>
#include <vector>

#include "tools/train/device/device.hpp"
#include "tools/train/network/design.hpp"

namespace outflank::trainer {

/// The tables that take a board to its rows. For the engine's design, the rows are in the order of a weights
/// file.
class Features {
public:
    Features(const Device& device, const Design& design);

    /// How many rows a board selects.
    [[nodiscard]] std::size_t size() const { return groups_.back().first_feature + groups_.back().features; }
    [[nodiscard]] std::size_t row_count() const { return groups_.back().first_row + groups_.back().rows; }

    /// There is one for each shape, and one for the counts, which lies between the plain and the flagged
    /// shapes.
    [[nodiscard]] std::span<const RowGroup> groups() const { return groups_; }

    [[nodiscard]] const FeatureTables* tables() const { return tables_.data(); }

    void select(Device& device, std::span<const Board> boards, std::span<Selection> selections) const {
        device.run(boards.size(), SelectRows{tables(), by_slot_.items(), boards, selections});
    }

    /// A row whose configuration is its own image under a symmetry, which moves the corners by `order`.
    struct SymmetricRow {
        std::size_t row;
        CornerOrder order;
    };
    [[nodiscard]] std::span<const SymmetricRow> symmetric_rows() const { return symmetric_rows_; }

private:
    void add_shape(const Shape& shape, std::vector<Selection>& slots);
    void add_pattern(const Shape& shape, Symmetry placement, std::size_t first_slot);
    void add_counts(std::vector<Selection>& slots);
    void add_feature(std::size_t first_slot, CornerOrder turn, CornerOrder mirrored_turn);
    void start_group();

    Buffer<FeatureTables> tables_;
    Buffer<Selection> by_slot_;
    std::vector<RowGroup> groups_;
    std::vector<SymmetricRow> symmetric_rows_;
};

}  // namespace outflank::trainer
