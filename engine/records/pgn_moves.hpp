#pragma once

#include <string>
#include <string_view>

#include "engine/game/game.hpp"

/// The part of a PGN game after its tags: moves with their comments, glyphs and variations.
namespace outflank {

/// A variation that cannot be played becomes a comment, and is listed in the game's `unread`.
void play_pgn_moves(Game& game, std::string_view text);

/// The text is empty or ends in white space, so that the result can follow.
[[nodiscard]] std::string format_pgn_moves(const Game& game);

}  // namespace outflank
