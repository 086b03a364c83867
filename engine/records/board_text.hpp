#pragma once

#include <string>
#include <string_view>

#include "engine/game/position.hpp"

/// A board as text: 64 cells from a1 to h8, and the mover.
namespace outflank {

struct DiscSymbols {
    char black = 'X';
    char white = 'O';
    char empty = '-';

    [[nodiscard]] char at(const Position& position, Square square) const;
};

[[nodiscard]] std::optional<Colour> disc_colour(char symbol);
[[nodiscard]] bool is_cell(char symbol);

[[nodiscard]] std::string format_board(const Position& position, DiscSymbols symbols = {});

/// Draws eight labelled rows with the legal moves marked, and then the state of the game.
[[nodiscard]] std::string draw_board(const Position& position);

/// Whether the text starts as a board does, and not as a list of moves.
[[nodiscard]] bool starts_with_board(std::string_view text);

/// Where a whole board starts in a line that has a label, such as `Problem 3:`, in front of it.
[[nodiscard]] std::optional<std::size_t> find_board(std::string_view line);

/// Throws if the text holds a board as two hexadecimal numbers.
void refuse_hexadecimal(std::string_view text);

/// Removes a board from the front of `text`. Spaces between the cells are skipped.
[[nodiscard]] Position take_board(std::string_view& text);

}  // namespace outflank
