#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace outflank {

/// One of a terminal's 256 colours.
enum class Paint : std::uint8_t { black = 16, green = 28, olive = 142, white = 231 };

/// A name, or a number from 0 to 255.
[[nodiscard]] Paint parse_paint(std::string_view text);
[[nodiscard]] std::string to_string(Paint paint);

/// How a board is drawn in the terminal.
struct Look {
    int cell_size = 2;
    Paint board = Paint::green;
    Paint grid = Paint::black;
    Paint highlight = Paint::olive;
};

}  // namespace outflank
