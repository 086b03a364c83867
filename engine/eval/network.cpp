#include "engine/eval/network.hpp"

namespace outflank {
namespace {

/// The row of the file that belongs in a slot. The extra rows follow the patterns' in both.
std::size_t stored_row(const Folding& folded, std::size_t slot) {
    return slot < slot_count ? static_cast<std::size_t>(folded.row_of_slot[slot])
                             : slot - slot_count + row_count;
}

}  // namespace

Network::Network(const Parameters& parameters) : rows_(slot_count + extra_rows), heads_(parameters.heads) {
    const Folding& folded = folding();
    for (std::size_t slot = 0; slot < rows_.size(); ++slot)
        rows_[slot] = parameters.rows[stored_row(folded, slot)];
}

Network::Parameters Network::parameters() const {
    Parameters result{.heads = heads_};
    const Folding& folded = folding();
    for (std::size_t slot = 0; slot < rows_.size(); ++slot)
        result.rows[stored_row(folded, slot)] = rows_[slot];
    return result;
}

}  // namespace outflank
