#pragma once

#include <string>
#include <string_view>

#include "engine/records/format.hpp"

/// The Generic Game Format of GGS and NBoard: `(;GM[Othello]...BO[8 ... *]B[F5/0.50/1.2]...;)`.
namespace outflank {

/// Parses `MOVE/SCORE/SECONDS`. A bad move is an Error, while a bad score or time is dropped.
[[nodiscard]] Ply parse_ggf_move(std::string_view text);
[[nodiscard]] std::string format_ggf_move(const Ply& ply);

/// The one game in `text`.
[[nodiscard]] Game parse_ggf(std::string_view text);

[[nodiscard]] bool looks_like_ggf(std::string_view text);
[[nodiscard]] std::optional<Game> read_ggf(LineReader& reader);

/// GGF's clocks have whole seconds. For a file, they are rounded up and the exact times go in a comment. For
/// an engine, the exact times go in the tags, and comments are left out.
enum class GgfClocks : std::uint8_t { whole_seconds, exact };

/// Writes the game on one line.
[[nodiscard]] std::string write_ggf(const Game& game, GgfClocks clocks = GgfClocks::whole_seconds);

}  // namespace outflank
