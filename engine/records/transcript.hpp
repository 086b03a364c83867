#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/game/game.hpp"

/// Games as coordinates (`f5d6c3`), from the usual start or after a board.
namespace outflank {

/// Removes what may stand between moves (punctuation, numbers, a player's colour) and then one move. Returns
/// nothing at the end of `text`, or where something else stands.
[[nodiscard]] std::optional<Move> take_move(std::string_view& text);

/// Plays the moves in `text`, which must hold nothing else. Passes may be written or left out.
void play_moves(Game& game, std::string_view text);

/// A board, a transcript, or a board followed by a transcript.
[[nodiscard]] Game parse_position(std::string_view text);

/// A line of a position file, without what follows `;`. It is empty if the line is blank, or a comment that
/// starts with `%` or `#`.
[[nodiscard]] std::string_view position_part(std::string_view line);

/// Lower case, without passes.
[[nodiscard]] std::string format_moves(std::span<const Ply> plies);

/// One line. It starts with the board if that is not the usual one.
[[nodiscard]] std::string write_transcript(const Game& game);

}  // namespace outflank
