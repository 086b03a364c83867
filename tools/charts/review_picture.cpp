#include "tools/charts/review_picture.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/book/opening_names.hpp"

namespace outflank {
namespace {

constexpr Point panel_size{1000, 480};
constexpr double cell_width = 44;

/// A move that loses this many discs stands out in both halves of the panel.
constexpr double notable_loss = 4;
constexpr std::string_view alarm_colour = "#d62718";

void draw_numbered_board(Svg& svg, Point corner, const Game& game, const GameReview& review) {
    const auto centre = [&](double column, double row) {
        return corner + Point{(column + 0.5) * cell_width, (row + 0.5) * cell_width};
    };
    const auto draw_disc = [&](Square square, Colour colour) {
        svg.circle(centre(column_of(square), row_of(square)), 0.42 * cell_width, to_string(colour), "black");
    };
    for (int i = 0; i < 8; ++i) {
        svg.text(centre(i, -0.75), std::string(1, static_cast<char>('a' + i)),
                 {.anchor = Svg::Anchor::middle});
        svg.text(centre(-0.75, i), std::to_string(i + 1), {.anchor = Svg::Anchor::middle});
    }
    for (const Square square : Squares(all_squares)) {
        svg.rectangle(centre(column_of(square) - 0.5, row_of(square) - 0.5), {cell_width, cell_width},
                      "#3c9a5f", "#1d4a2e");
    }
    for (const Colour colour : both_colours) {
        for (const Square square : Squares(game.start().discs(colour))) draw_disc(square, colour);
    }
    for (const PlyReview& ply : review.plies) {
        const Move move = ply.played.move;
        if (move == Move::pass) continue;
        const Point middle = centre(column_of(move), row_of(move));
        if (ply.loss() >= notable_loss) svg.circle(middle, 0.49 * cell_width, alarm_colour);
        draw_disc(move, ply.position.mover);
        svg.text(middle, std::to_string(ply.number),
                 {.size = 16, .anchor = Svg::Anchor::middle, .colour = to_string(other(ply.position.mover))});
    }
}

void draw_value_graph(Svg& svg, Point corner, const Game& game, const GameReview& review) {
    std::vector<Point> values;
    values.reserve(review.plies.size() + 1);
    for (const PlyReview& ply : review.plies) values.push_back({ply.number - 1.0, ply.value_for_black()});
    values.push_back({game.move_number() - 1.0, review.last_value});
    double limit = 8;
    for (const Point value : values) limit = std::max(limit, std::abs(value.y) + 2);

    const Axes axes(corner, {520, 8 * cell_width}, {0, values.back().x}, {-limit, limit});
    axes.draw(svg, "moves played", "discs for Black");
    std::vector<Point> places(values.size());
    std::ranges::transform(values, places.begin(), [&](Point value) { return axes.place(value); });
    svg.line(places, "#1f4e9c", 2);
    for (const PlyReview& ply : review.plies) {
        if (ply.loss() >= notable_loss) svg.circle(places[ply.ply + 1], 3.5, alarm_colour);
    }
    if (const auto turn = review.turning_point()) svg.circle(places[turn->ply + 1], 8, "none", "black");
}

std::string caption_of(const Game& game, const GameReview& review) {
    std::string caption;
    if (const auto name = opening_name(game)) caption = fmt::format("{}. ", *name);
    caption += fmt::format("Black lost {:.1f} discs, White {:.1f}; red marks a loss of {} or more.",
                           review.total_loss(Colour::black), review.total_loss(Colour::white), notable_loss);
    if (const auto turn = review.turning_point()) {
        caption += fmt::format(" The game turned at move {}, {} (ringed).", turn->number,
                               to_string(turn->played.move));
    }
    return caption;
}

}  // namespace

void ReviewPicture::add(const Game& game, const GameReview& review) {
    const Point corner{0, height_};
    const Position& last = game.position();
    svg_.text(corner + Point{36, 24},
              fmt::format("{} {} - {} {}", player_name(game, Colour::black), count(last.discs(Colour::black)),
                          count(last.discs(Colour::white)), player_name(game, Colour::white)),
              {.size = 18});
    svg_.text(corner + Point{36, 48}, caption_of(game, review), {});
    svg_.text(corner + Point{36, 464}, "Searched by " + review.searcher, {});
    draw_numbered_board(svg_, corner + Point{36, 86}, game, review);
    draw_value_graph(svg_, corner + Point{450, 86}, game, review);
    height_ += panel_size.y;
}

std::string ReviewPicture::document() const {
    return svg_.document({panel_size.x, height_});
}

}  // namespace outflank
