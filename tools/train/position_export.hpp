#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "tools/train/game_folders.hpp"

/// Self-play games as a table of positions, for other programs to learn from.
namespace outflank {

enum class PositionFormat : std::uint8_t { csv, npy };

// What a file of each format starts with.
constexpr std::string_view position_csv_heading = "board,score,kind,best,game\n";
constexpr std::string_view npy_magic = "\x93NUMPY";

/// The format that a file's extension names.
[[nodiscard]] PositionFormat position_format_of(std::string_view file);

/// Passes the table to `write` piece by piece. Every file is checked before the first piece.
void export_positions(const Paths& files, PositionFormat format,
                      const std::function<void(std::string_view)>& write);

}  // namespace outflank
