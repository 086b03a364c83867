#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/game/position.hpp"

/// The lines of a board that has been drawn for people, by us or by another program.
namespace outflank {

/// The eight cells of a row, without its labels and rules, if the line is one. A remark may follow a row that
/// has a label.
[[nodiscard]] std::optional<std::string> drawn_row(std::string_view line);

/// Whether the line is a horizontal rule, or the letters of the columns.
[[nodiscard]] bool is_decoration(std::string_view line);

/// The side that a line such as `White to move`, `turn: X` or just `O` names.
[[nodiscard]] std::optional<Colour> named_mover(std::string_view line);

}  // namespace outflank
