#pragma once

#include "engine/records/format.hpp"

/// The Smart Game Format: `(;FF[4]GM[2]SZ[8];B[f5];W[d6])`.
namespace outflank {

[[nodiscard]] bool looks_like_sgf(std::string_view text);
[[nodiscard]] std::optional<Game> read_sgf(LineReader& reader);
[[nodiscard]] std::string write_sgf(const Game& game);

/// Writes the SGF that GoGui reads, which names no game and counts rows from the bottom.
[[nodiscard]] std::string write_gogui(const Game& game);

}  // namespace outflank
