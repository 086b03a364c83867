#pragma once

#include "engine/records/format.hpp"

/// The Smart Game Format: `(;FF[4]GM[2]SZ[8];B[f5];W[d6])`. Of a tree, only the main line is read.
namespace outflank {

[[nodiscard]] bool looks_like_sgf(std::string_view text);
[[nodiscard]] GameSource open_sgf(LineReader& reader, const std::filesystem::path& path);
[[nodiscard]] std::string write_sgf(const Game& game);

}  // namespace outflank
