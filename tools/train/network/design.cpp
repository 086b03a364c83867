#include "tools/train/network/design.hpp"

#include <utility>

#include <fmt/ranges.h>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/eval/network/flagged.hpp"
#include "tools/train/kernels/rows.hpp"

namespace outflank::trainer {
namespace {

/// Returns its number of patterns.
std::size_t check_shape(const Shape& shape, std::size_t most_squares) {
    const auto refuse = [&](std::string_view cause) {
        throw Error("the shape {} {}", excerpt(shape.squares), cause);
    };
    bool has_only_squares = !shape.squares.empty() && shape.squares.size() % 2 == 0;
    for (std::size_t i = 0; has_only_squares && i < shape.squares.size(); i += 2) {
        const std::string_view name = shape.squares.substr(i, 2);
        const std::optional<Move> square = to_move(name);
        has_only_squares = square && to_string(*square) == name;
    }
    if (!has_only_squares) refuse("is not a list of squares in lower case, such as a1b1a2");
    if (shape.size() > most_squares) refuse(fmt::format("has more than {} squares", most_squares));
    if (std::cmp_not_equal(count(shape.mask()), shape.size())) refuse("has a square twice");
    std::size_t placements = 0;
    for_each_placement(shape, [&](Symmetry /*placement*/) { ++placements; });
    return placements;
}

}  // namespace

void Design::remove(const std::string& shape) {
    if (std::erase(shapes, shape) + std::erase(flagged_shapes, shape) == 0) {
        throw Error("{} is not one of the shapes {}, or the flagged ones {}", excerpt(shape),
                    fmt::join(shapes, " "), fmt::join(flagged_shapes, " "));
    }
}

void Design::check() const {
    // The number of a configuration must fit in 16 bits.
    constexpr std::size_t most_plain_squares = 10;
    constexpr std::size_t most_flagged_squares = 6;
    std::size_t total = 0;
    for (const std::string& shape : shapes) total += check_shape({shape}, most_plain_squares);
    for (const std::string& shape : flagged_shapes) total += check_shape({shape}, most_flagged_squares);
    if (const std::size_t most = most_features - count_features; total > most)
        throw Error("the shapes make {} patterns, and the trainer has room for {}", total, most);
    if (width <= 0 || width % int{network_width} != 0)
        throw Error("a width of {} is not a multiple of {}", width, network_width);
    if (hidden_units <= 0 || hidden_units % int{block_size} != 0)
        throw Error("{} hidden units are not a multiple of {}", hidden_units, block_size);
}

Fingerprint Design::fingerprint() const {
    return {{"shapes", fmt::to_string(fmt::join(shapes, "+"))},
            {"flagged", fmt::to_string(fmt::join(flagged_shapes, "+"))},
            {"width", fmt::to_string(width)},
            {"hidden", fmt::to_string(hidden_units)},
            {"rounded", is_rounded ? "on" : "off"}};
}

Design engine_design() {
    Design design{
        .shapes = {}, .flagged_shapes = {}, .width = network_width, .hidden_units = units_per_group};
    for (const Shape& shape : shapes) design.shapes.emplace_back(shape.squares);
    for (const Shape& shape : flagged_shapes) design.flagged_shapes.emplace_back(shape.squares);
    return design;
}

}  // namespace outflank::trainer
