#include "tools/charts/svg.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "engine/base/utf8.hpp"

namespace outflank {
namespace {

std::string escape_xml(std::string_view text) {
    std::string escaped;
    for (const char c : one_line(text)) {
        if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\'') {
            escaped += fmt::format("&#{};", static_cast<int>(c));
        } else {
            escaped += c;
        }
    }
    return escaped;
}

/// Returns about six round values that lie in the range.
std::vector<double> ticks_of(Axes::Range range) {
    const double rough = (range.high - range.low) / 8;
    double step = std::pow(10, std::floor(std::log10(rough)));
    for (const double factor : {2.0, 2.5, 2.0}) step *= step < rough ? factor : 1;
    std::vector<double> ticks;
    for (auto i = std::lround(std::ceil(range.low / step)); static_cast<double>(i) * step <= range.high;
         ++i) {
        ticks.push_back(static_cast<double>(i) * step);
    }
    return ticks;
}

Axes::Range at_least_one_wide(Axes::Range range) {
    return {range.low, std::max(range.high, range.low + 1)};
}

}  // namespace

void Svg::rectangle(Point corner, Point size, std::string_view fill, std::string_view stroke) {
    body_ +=
        fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}" stroke="{}"/>{})",
                    corner.x, corner.y, size.x, size.y, fill, stroke, '\n');
}

void Svg::circle(Point centre, double radius, std::string_view fill, std::string_view stroke) {
    body_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}" stroke="{}"/>{})", centre.x,
                         centre.y, radius, fill, stroke, '\n');
}

void Svg::line(const std::vector<Point>& points, std::string_view colour, double width) {
    std::string places;
    for (const Point point : points) places += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
    body_ += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{}"/>{})",
                         trim(places), colour, width, '\n');
}

void Svg::text(Point at, std::string_view words, Font font) {
    constexpr std::array anchors{"start", "middle", "end"};
    constexpr double half_letter_height = 0.35;
    body_ +=
        fmt::format(R"(<text x="{:.1f}" y="{:.1f}" font-size="{}" text-anchor="{}" fill="{}">{}</text>{})",
                    at.x, at.y + half_letter_height * font.size, font.size,
                    anchors[static_cast<std::size_t>(font.anchor)], font.colour, escape_xml(words), '\n');
}

std::string Svg::document(Point size) const {
    return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
                       R"(viewBox="0 0 {0:.0f} {1:.0f}" font-family="sans-serif">{3})"
                       R"(<rect width="100%" height="100%" fill="white"/>{3}{2}</svg>{3})",
                       size.x, size.y, body_, '\n');
}

Axes::Axes(Point corner, Point size, Range x, Range y)
    : corner_(corner), size_(size), x_(at_least_one_wide(x)), y_(at_least_one_wide(y)) {}

Point Axes::place(Point value) const {
    return corner_ + Point{size_.x * (value.x - x_.low) / (x_.high - x_.low),
                           size_.y * (y_.high - value.y) / (y_.high - y_.low)};
}

void Axes::draw(Svg& svg, std::string_view x_label, std::string_view y_label) const {
    for (const double x : ticks_of(x_)) {
        svg.line({place({x, y_.low}), place({x, y_.high})}, "#e4e4e4");
        svg.text(place({x, y_.low}) + Point{0, 12}, fmt::format("{:g}", x),
                 {.size = 11, .anchor = Svg::Anchor::middle});
    }
    for (const double y : ticks_of(y_)) {
        svg.line({place({x_.low, y}), place({x_.high, y})}, y == 0 ? "#808080" : "#e4e4e4");
        svg.text(place({x_.low, y}) + Point{-6, 0}, fmt::format("{:g}", y),
                 {.size = 11, .anchor = Svg::Anchor::end});
    }
    svg.rectangle(corner_, size_, "none", "#808080");
    svg.text(corner_ + Point{size_.x / 2, size_.y + 30}, x_label,
             {.size = 12, .anchor = Svg::Anchor::middle});
    svg.text(corner_ + Point{0, -10}, y_label, {.size = 12});
}

}  // namespace outflank
