#pragma once

#include <optional>
#include <stop_token>
#include <string_view>

#include "engine/coach/explanation.hpp"
#include "protocol/workspace/workspace.hpp"

/// Finds the move that a user asks about, and has it searched and explained.
namespace outflank::coach {

/// The ply, counted from 0, of the move with this number. It may lie beyond the game's cursor.
[[nodiscard]] std::size_t ply_numbered(const Game& game, std::string_view number);

/// Explains a legal move, searched as `analyze` would search it. A stop leaves no result.
[[nodiscard]] std::optional<Explanation> judge(const Workspace& workspace, const Position& position,
                                               Move move, const std::stop_token& stop);

/// Explains the move that `text` names: a legal move, or the square or number of an earlier one. Empty text
/// names the last move, which in the terminal game is the human's last. If there is none, it names the best.
[[nodiscard]] Explanation why(Workspace& workspace, std::string_view text, const std::stop_token& stop);

/// The side that a person plays, which is called "you". Only the terminal game has one.
[[nodiscard]] std::optional<Colour> reader_of(const Workspace& workspace);

}  // namespace outflank::coach
