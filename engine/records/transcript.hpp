#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/game/game.hpp"
#include "engine/records/move_line.hpp"

/// Games as coordinates (`f5d6c3`), from the usual start or after a board.
namespace outflank {

/// Plays a line's moves, and then throws if the line has a typo. Passes may be written or left out.
void play_line(Game& game, const MoveLine& line);

/// Plays the moves in `text`, which must hold no prose.
void play_moves(Game& game, std::string_view text);

/// Reads a board, a transcript, a board followed by a transcript, `start`, or the name of an opening.
[[nodiscard]] Game parse_position(std::string_view text);

/// Removes a line's comment. A line that starts with `#` is all comment. Otherwise a comment starts at `%`,
/// or at a `;` that does not separate moves.
[[nodiscard]] std::string_view position_part(std::string_view line);

/// Whether `text` is a move and its score, such as `A2:+38`.
[[nodiscard]] bool is_answer(std::string_view text);

/// Writes the moves in lower case, without passes.
[[nodiscard]] std::string format_moves(std::span<const Ply> plies);

/// Writes one line, which starts with the board if that is not the usual one.
[[nodiscard]] std::string write_transcript(const Game& game);

}  // namespace outflank
