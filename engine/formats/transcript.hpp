#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/game.hpp"

/// Games as coordinates (`f5d6c3`), from the usual start or after a board.
namespace outflank {

/// Plays the moves in `text`. They may be numbered, and passes may be written or left out.
void play_moves(Game& game, std::string_view text);

/// A board, a transcript, or a board followed by a transcript.
[[nodiscard]] Game parse_position(std::string_view text);

/// A line of a position file, without what follows `;`. It is empty if the line is blank or a `%` comment.
[[nodiscard]] std::string_view position_part(std::string_view line);

/// Lower case, without passes.
[[nodiscard]] std::string format_moves(std::span<const Ply> plies);

/// A game a line, where a line that cannot start a game continues the one before it.
[[nodiscard]] std::vector<Game> read_transcripts(std::string_view text);

/// One line. It starts with the board if that is not the usual one.
[[nodiscard]] std::string write_transcript(const Game& game);

}  // namespace outflank
