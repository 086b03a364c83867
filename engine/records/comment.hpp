#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/game/game.hpp"

/// What the formats with comments and variations have in common.
namespace outflank {

/// Variations may lie so deep within each other.
constexpr int deepest_variation = 100;

/// Adds to the comment on the last ply so far, or on the game if it has no ply yet.
void add_comment(Game& game, std::string_view text);

/// A score as a comment has it, such as `+1.50`.
[[nodiscard]] std::string score_comment(double score);

/// Reads only what `score_comment` writes. Any other number may be for either side, so it stays text.
[[nodiscard]] std::optional<double> to_commented_score(std::string_view comment);

/// `!` for `$1`, and so on. Any other glyph stays as it is.
[[nodiscard]] std::string_view glyph_symbol(std::string_view glyph);

}  // namespace outflank
