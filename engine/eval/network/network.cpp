#include "engine/eval/network/network.hpp"

#include <span>

namespace outflank {

Network::Network(const Parameters& parameters)
    : rows_(slot_count + extra_row_count), heads_(parameters.heads) {
    const Folding& folded = folding();
    std::size_t slot = 0;
    for (const Shape& shape : shapes) {
        const CornerOrder mirror = CornerOrder::of(shape.mirror());
        for (int i = 0; i < shape.configurations(); ++i, ++slot) {
            const NetworkRow& row = parameters.rows[static_cast<std::size_t>(folded.row_of_slot[slot])];
            rows_[slot] = folded.is_mirrored[slot] ? row.turned(mirror) : row;
        }
    }
    std::ranges::copy(std::span(parameters.rows).subspan(row_count), &rows_[slot_count]);
}

Network::Parameters Network::parameters() const {
    Parameters result{.rows = {}, .heads = heads_};
    for (std::size_t slot = 0; slot < rows_.size(); ++slot) {
        if (slot >= slot_count || !folding().is_mirrored[slot]) result.rows.push_back(rows_[slot]);
    }
    return result;
}

}  // namespace outflank
