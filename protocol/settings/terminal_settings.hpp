#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/base/time.hpp"
#include "engine/game/position.hpp"

namespace outflank {

/// One of a terminal's 256 colours.
enum class TerminalColour : std::uint8_t { black = 16, green = 28, olive = 142, white = 231 };

/// Reads a name, or a number from 0 to 255.
[[nodiscard]] TerminalColour parse_terminal_colour(std::string_view text);
[[nodiscard]] std::string to_string(TerminalColour colour);

/// How a board is drawn in the terminal.
struct Theme {
    int cell_size = 2;
    TerminalColour board = TerminalColour::green;
    TerminalColour grid = TerminalColour::black;
    TerminalColour highlight = TerminalColour::olive;
};

/// The settings that only `play` and `drill` read.
struct TerminalSettings {
    std::optional<Colour> human = Colour::black;
    Seconds human_clock{30 * 60};
    Seconds move_pause{0.5};
    bool coach = false;
    Theme theme{};
};

}  // namespace outflank
