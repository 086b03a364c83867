#pragma once

#include <string>

#include "engine/game/position.hpp"
#include "protocol/settings/terminal_settings.hpp"
#include "protocol/transport/console.hpp"

namespace outflank {

struct BoardView {
    Position position;
    Bitboard marked = 0;       ///< Squares that get a dot.
    Bitboard highlighted = 0;  ///< Without colour, they are put in brackets.
};

/// Whole lines, with the labels of rows and columns.
[[nodiscard]] std::string paint_board(const BoardView& view, const Theme& theme, Display display);

}  // namespace outflank
