#include "tools/charts/evolution_pictures.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "tools/charts/svg.hpp"

namespace outflank {
namespace {

/// Terminals stand side by side from the left, and each operation above the middle of its operands.
class TreeDrawing {
public:
    explicit TreeDrawing(Subtree formula) { place(formula, 0); }

    [[nodiscard]] std::string document() {
        for (const auto& [centre, gene] : nodes_) {
            const Point size{box_width(gene), 22};
            svg_.rectangle(centre + Point{-size.x / 2, -size.y / 2}, size,
                           gene.is_operation() ? "#dbe7fb" : "#fdf1d0", "#606060");
            svg_.text(centre, to_string(gene), {.anchor = Svg::Anchor::middle});
        }
        return svg_.document({right_ + margin, bottom_ + 2 * margin});
    }

private:
    static constexpr double margin = 12;
    static constexpr double row_height = 44;

    static double box_width(Gene gene) { return 14 + 8.0 * static_cast<double>(to_string(gene).size()); }

    Point place(Subtree tree, int level) {
        Point centre{0, 2 * margin + level * row_height};
        if (tree.front().is_operation()) {
            const Point left = place(left_of(tree), level + 1);
            const Point right = place(right_of(tree), level + 1);
            centre.x = (left.x + right.x) / 2;
            svg_.line({left, centre, right}, "#606060");
        } else {
            centre.x = right_ + box_width(tree.front()) / 2;
            right_ += box_width(tree.front()) + 6;
        }
        bottom_ = std::max(bottom_, centre.y);
        nodes_.emplace_back(centre, tree.front());
        return centre;
    }

    Svg svg_;
    std::vector<std::pair<Point, Gene>> nodes_;
    double right_ = margin;
    double bottom_ = 0;
};

}  // namespace

std::string draw_fitness(const std::vector<Census>& history) {
    Axes::Range range{HUGE_VAL, 0};
    for (const Census& census : history)
        range = {std::min(range.low, census.fitness.best), std::max(range.high, census.fitness.worst)};
    const Axes axes({70, 40}, {560, 320}, {0, static_cast<double>(history.size() - 1)},
                    {0.95 * range.low, 1.02 * range.high});
    Svg svg;
    axes.draw(svg, "generation", "fitness (lower is better)");
    Point legend{644, 50};
    const auto plot = [&](std::string_view name, double Census::Spread::*part, std::string_view colour) {
        std::vector<Point> points;
        points.reserve(history.size());
        for (const Census& census : history)
            points.push_back(axes.place({static_cast<double>(points.size()), census.fitness.*part}));
        svg.line(points, colour, 2);
        svg.text(legend, name, {.colour = colour});
        legend.y += 20;
    };
    plot("worst", &Census::Spread::worst, "#d62718");
    plot("average", &Census::Spread::average, "#707070");
    plot("best", &Census::Spread::best, "#1f4e9c");
    return svg.document({720, 410});
}

std::string draw_tree(Subtree formula) {
    return TreeDrawing(formula).document();
}

std::string draw_preferences(const Tally& tally) {
    constexpr double cell = 44;
    Svg svg;
    svg.text({12, 16}, "How often a square is taken when it is legal (%)", {});
    for (const Square square : Squares(all_squares)) {
        const Point corner{12 + cell * column_of(square), 32 + cell * row_of(square)};
        const double share = tally.preference(square);
        const std::string shade =
            fmt::format("#{:02x}{:02x}ff", std::lround(255 - 200 * share), std::lround(255 - 140 * share));
        svg.rectangle(corner, {cell, cell}, shade, "#808080");
        if (tally.offered[index(square)] == 0) continue;
        svg.text(corner + Point{cell / 2, cell / 2}, fmt::format("{:.0f}", 100 * share),
                 {.anchor = Svg::Anchor::middle});
    }
    return svg.document({24 + 8 * cell, 44 + 8 * cell});
}

}  // namespace outflank
