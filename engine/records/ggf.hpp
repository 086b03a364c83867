#pragma once

#include <string>
#include <string_view>

#include "engine/records/format.hpp"

/// The Generic Game Format of GGS and NBoard: `(;GM[Othello]...BO[8 ... *]B[F5/0.50/1.2]...;)`.
namespace outflank {

/// `MOVE/SCORE/SECONDS`. Only the move must make sense: the rest is kept where it does.
[[nodiscard]] Ply parse_ggf_move(std::string_view text);
[[nodiscard]] std::string format_ggf_move(const Ply& ply);

/// The one game in `text`.
[[nodiscard]] Game parse_ggf(std::string_view text);

[[nodiscard]] bool looks_like_ggf(std::string_view text);
[[nodiscard]] std::optional<Game> read_ggf(LineReader& reader);

/// GGF's clocks have whole seconds. A file rounds them up, and keeps any fraction in a comment, but an engine
/// must be told the very time that it has. An engine is not sent the comments.
enum class GgfClocks : std::uint8_t { whole_seconds, exact };

/// Writes the game on one line.
[[nodiscard]] std::string write_ggf(const Game& game, GgfClocks clocks = GgfClocks::whole_seconds);

}  // namespace outflank
