#include "engine/eval/policy/policy.hpp"

namespace outflank {
namespace {

PolicyRow mirrored(const PolicyRow& row, std::size_t shape) {
    PolicyRow image{};
    for (std::size_t place = 0; place < most_rated_squares; ++place) {
        image.move[place] = row.move[mirrored_places[shape][place]];
        image.effect[place] = row.effect[mirrored_places[shape][place]];
    }
    return image;
}

}  // namespace

Policy::Policy(const Parameters& parameters) : rows_(slot_count), heads_(parameters.heads) {
    const Folding& folded = folding();
    std::size_t slot = 0;
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
        for (int left = shapes[shape].configurations(); left > 0; --left, ++slot) {
            const PolicyRow& stored = parameters.rows[static_cast<std::size_t>(folded.row_of_slot[slot])];
            rows_[slot] = folded.is_mirrored[slot] ? mirrored(stored, shape) : stored;
        }
    }
}

Policy::Parameters Policy::parameters() const {
    Parameters result{.rows = {}, .heads = heads_};
    for (std::size_t slot = 0; slot < rows_.size(); ++slot) {
        if (!folding().is_mirrored[slot]) result.rows.push_back(rows_[slot]);
    }
    return result;
}

}  // namespace outflank
