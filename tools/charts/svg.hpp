#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace outflank {

struct Point {
    double x;
    double y;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
};

/// A picture in SVG. Colours are SVG's own names or `#rrggbb`.
class Svg {
public:
    enum class Anchor : std::uint8_t { start, middle, end };

    struct Font {
        double size = 13;
        Anchor anchor = Anchor::start;
        std::string_view colour = "black";
    };

    void rectangle(Point corner, Point size, std::string_view fill, std::string_view stroke = "none");
    void circle(Point centre, double radius, std::string_view fill, std::string_view stroke = "none");
    void line(const std::vector<Point>& points, std::string_view colour, double width = 1);

    /// `at` is level with the middle of the letters. Any markup in `words` is escaped.
    void text(Point at, std::string_view words, Font font);

    [[nodiscard]] std::string document(Point size) const;

private:
    std::string body_;
};

/// The frame of a graph, with its grid and labels, and the mapping from values to coordinates.
class Axes {
public:
    struct Range {
        double low;
        double high;
    };

    Axes(Point corner, Point size, Range x, Range y);

    [[nodiscard]] Point place(Point value) const;
    void draw(Svg& svg, std::string_view x_label, std::string_view y_label) const;

private:
    Point corner_;
    Point size_;
    Range x_;
    Range y_;
};

}  // namespace outflank
