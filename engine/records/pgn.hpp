#pragma once

#include "engine/records/format.hpp"

/// Portable Game Notation: `[Tag "value"]` lines, then numbered moves. Black is named first in a result.
namespace outflank {

[[nodiscard]] bool looks_like_pgn(std::string_view text);
[[nodiscard]] std::optional<Game> read_pgn(LineReader& reader);
[[nodiscard]] std::string write_pgn(const Game& game);

}  // namespace outflank
