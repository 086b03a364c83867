#include "engine/formula/formula.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace outflank {

std::string to_string(Gene gene) {
    constexpr auto names = std::to_array<std::string_view>(
        {"black", "white", "x", "y", "next_board_value", "black_corners", "white_corners",
         "black_near_corners", "white_near_corners", "black_edges", "white_edges", "", "+", "-", "*", "/"});
    if (gene.symbol == Symbol::constant) return fmt::format("{}", gene.value + 0.0);
    return std::string(names[static_cast<std::size_t>(gene.symbol)]);
}

Subtree first_subtree(Subtree genes) {
    std::size_t size = 0;
    for (int wanted = 1; wanted > 0; ++size) wanted += genes[size].is_operation() ? 1 : -1;
    return genes.first(size);
}

Subtree left_of(Subtree tree) {
    return first_subtree(tree.subspan(1));
}

Subtree right_of(Subtree tree) {
    return tree.subspan(1 + left_of(tree).size());
}

int depth_of(Subtree tree) {
    std::vector<int> depths;
    for (std::size_t i = tree.size(); i-- > 0;) {
        if (!tree[i].is_operation()) {
            depths.push_back(1);
            continue;
        }
        const int left = depths.back();
        depths.pop_back();
        depths.back() = 1 + std::max(left, depths.back());
    }
    return depths.back();
}

Formula joined(Gene operation, Subtree left, Subtree right) {
    Formula formula{operation};
    formula.insert(formula.end(), left.begin(), left.end());
    formula.insert(formula.end(), right.begin(), right.end());
    return formula;
}

}  // namespace outflank
