#include "engine/eval/patterns.hpp"

namespace outflank {

std::vector<int> images_of(const Shape& shape, Symmetry mirror) {
    std::array<int, square_count> place_value{};
    int power = 1;
    for (std::size_t digit = 0; digit < shape.size(); ++digit, power *= shape.radix) {
        place_value[index(shape.square(digit))] = power;
    }
    std::vector<int> images{0};
    images.reserve(static_cast<std::size_t>(shape.configurations()));
    for (std::size_t digit = 0; digit < shape.size(); ++digit) {
        const int step = place_value[index(mirror(shape.square(digit)))];
        const std::size_t known = images.size();
        for (std::size_t i = 0; i < static_cast<std::size_t>(shape.radix - 1) * known; ++i)
            images.push_back(images[i] + step);
    }
    return images;
}

namespace {

Folding make_folding() {
    Folding result{.row_of_slot = std::vector<int>(slot_count),
                   .is_mirrored = std::vector<bool>(slot_count),
                   .first_row = {}};
    int rows = 0;
    std::size_t first_slot = 0;
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
        result.first_row[shape] = rows;
        fold_shape(
            shapes[shape], first_slot, [&](std::size_t slot) { result.row_of_slot[slot] = rows++; },
            [&](std::size_t slot, std::size_t image) {
                result.row_of_slot[slot] = result.row_of_slot[image];
                result.is_mirrored[slot] = true;
            });
        first_slot += static_cast<std::size_t>(shapes[shape].configurations());
    }
    result.first_row.back() = rows;
    return result;
}

}  // namespace

const Folding& folding() {
    static const Folding table = make_folding();
    return table;
}

}  // namespace outflank
