#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/game/game.hpp"

/// What the formats with comments and variations have in common.
namespace outflank {

/// The limit on the nesting of variations.
constexpr int deepest_variation = 100;

/// Adds to the comment on the last ply so far, or on the game if it has no ply yet.
void add_comment(Game& game, std::string_view text);

/// Formats a score for a comment, as in `+1.50`.
[[nodiscard]] std::string score_comment(double score);

/// Parses only what `score_comment` writes. Any other number could be for either side, so it stays a comment.
[[nodiscard]] std::optional<double> to_commented_score(std::string_view comment);

/// `!` for `$1`, and so on. Any other glyph stays as it is.
[[nodiscard]] std::string_view glyph_symbol(std::string_view glyph);

}  // namespace outflank
