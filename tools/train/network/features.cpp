#include "tools/train/network/features.hpp"

#include <algorithm>
#include <utility>

#include "engine/eval/network/flagged.hpp"

namespace outflank::trainer {
namespace {

/// The digit of a1 in a shape's configurations.
int digit_on_a1(const Shape& shape, Board board, Mobility mobility) {
    const auto [ones, twos, fours] = digit_bits(board, shape.radix == flagged_radix ? mobility : Mobility{});
    return static_cast<int>((ones & 1) + 2 * (twos & 1) + 4 * (fours & 1));
}

/// These put a1 into each of the `SquareStates` in turn.
constexpr std::array<std::pair<Board, Mobility>, std::tuple_size_v<SquareStates>> a1_in_each_state{
    {{{1, 0}, {0, 0}}, {{0, 1}, {0, 0}}, {{0, 0}, {1, 0}}, {{0, 0}, {0, 1}}, {{0, 0}, {1, 1}}}};

Selection selection_of(std::size_t row, bool is_mirrored) {
    return {static_cast<std::uint32_t>(row << Selection::view_bits | (is_mirrored ? 1 : 0))};
}

}  // namespace

Features::Features(const Device& device, const Design& design) : tables_(device, 1), by_slot_(device, 0) {
    design.check();
    std::vector<Selection> slots;
    for (const std::string& squares : design.shapes) add_shape({squares}, slots);
    add_counts(slots);
    for (const std::string& squares : design.flagged_shapes) add_shape({squares, flagged_radix}, slots);
    by_slot_ = Buffer<Selection>(device, slots.size());
    std::ranges::copy(slots, by_slot_.data());
}

void Features::start_group() {
    groups_.push_back(groups_.empty() ? RowGroup{} : RowGroup{size(), 0, row_count(), 0});
}

void Features::add_feature(std::size_t first_slot, CornerOrder turn, CornerOrder mirrored_turn) {
    FeatureTables& tables = tables_[0];
    const std::size_t feature = tables.size++;
    ++groups_.back().features;
    tables.first_slots[feature] = static_cast<std::uint32_t>(first_slot);
    tables.turns[2 * feature] = turn;
    tables.turns[2 * feature + 1] = mirrored_turn;
    tables.turns_back[2 * feature] = turn.inverse();
    tables.turns_back[2 * feature + 1] = mirrored_turn.inverse();
}

void Features::add_shape(const Shape& shape, std::vector<Selection>& slots) {
    start_group();
    const std::size_t first_slot = slots.size();
    for_each_placement(shape, [&](Symmetry placement) { add_pattern(shape, placement, first_slot); });
    fold_shape(
        shape, first_slot,
        [&](std::size_t /*slot*/) {
            slots.push_back(selection_of(row_count(), false));
            ++groups_.back().rows;
        },
        [&](std::size_t /*slot*/, std::size_t image) {
            slots.push_back(selection_of(slots[image].row(), true));
        });

    for (const Symmetry& symmetry : std::span(symmetries).subspan(1)) {
        if (symmetry(shape.mask()) != shape.mask()) continue;
        const std::vector<int> images = images_of(shape, symmetry);
        for (std::size_t i = 0; i < images.size(); ++i) {
            if (std::cmp_equal(images[i], i))
                symmetric_rows_.push_back({slots[first_slot + i].row(), CornerOrder::of(symmetry)});
        }
    }
}

void Features::add_pattern(const Shape& shape, Symmetry placement, std::size_t first_slot) {
    FeatureTables& tables = tables_[0];
    const std::size_t feature = tables.size;
    const int empty = digit_on_a1(shape, {}, {});
    int on_empty_board = 0;
    int place_value = 1;
    for (std::size_t digit = 0; digit < shape.size(); ++digit, place_value *= shape.radix) {
        on_empty_board += empty * place_value;
        for (std::size_t state = 0; state < a1_in_each_state.size(); ++state) {
            const auto [board, mobility] = a1_in_each_state[state];
            tables.changes[state][index(placement(shape.square(digit)))].numbers[feature] =
                static_cast<std::uint16_t>((digit_on_a1(shape, board, mobility) - empty) * place_value);
        }
    }
    tables.on_empty_board.numbers[feature] = static_cast<std::uint16_t>(on_empty_board);
    const CornerOrder turn = CornerOrder::of(placement);
    add_feature(first_slot, turn, CornerOrder::of(shape.mirror()).then(turn));
}

void Features::add_counts(std::vector<Selection>& slots) {
    start_group();
    tables_[0].first_count = size();
    for (std::size_t i = 0; i < count_features; ++i) add_feature(slots.size(), same_corners, same_corners);
    for (int i = 0; i < extra_row_count; ++i, ++groups_.back().rows) {
        slots.push_back(selection_of(row_count(), false));
        for (const Symmetry& symmetry : std::span(symmetries).subspan(1))
            symmetric_rows_.push_back({row_count(), CornerOrder::of(symmetry)});
    }
}

}  // namespace outflank::trainer
