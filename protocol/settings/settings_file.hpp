#pragma once

#include <filesystem>
#include <string>

#include "protocol/settings/settings.hpp"

/// The settings file: INI, with `[black]` and `[white]` for what differs between the colours, and `[play]`
/// for what a game in the terminal lays over the rest. The player in the file is the opponent, and gives no
/// advice.
namespace outflank {

/// Reads what a command of the kind `use` needs. A file that only the opponent would use, such as a
/// repertoire, is not opened for a command that has no opponent.
[[nodiscard]] Settings parse_settings(std::string_view text, Use use = Use::engine);
[[nodiscard]] Settings load_settings(const std::filesystem::path& path, Use use);

/// Whether the text has the form of a settings file, with at least one line that is not blank.
[[nodiscard]] bool holds_settings(std::string_view text);

/// Writes the part of `old_text` for `use` anew, and keeps its comments. It holds only what differs from
/// the defaults, so that a later release's better defaults still apply.
[[nodiscard]] std::string format_settings(const Settings& settings, Use use = Use::engine,
                                          std::string_view old_text = "");

}  // namespace outflank
