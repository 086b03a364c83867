#pragma once

#include <filesystem>
#include <string>

#include "protocol/settings/settings.hpp"

/// The settings file is INI. `[black]` and `[white]` hold what differs between the colours, and `[play]`
/// overrides the rest for a game in the terminal. The player in the file is the opponent, and does not affect
/// advice.
namespace outflank {

/// Reads what a command of the kind `use` needs. A file that only the opponent would use, such as a
/// repertoire, is not opened for a command that has no opponent.
[[nodiscard]] Settings parse_settings(std::string_view text, Use use = Use::engine);
[[nodiscard]] Settings load_settings(const std::filesystem::path& path, Use use);

/// Whether the text has the form of a settings file, with at least one line that is not blank.
[[nodiscard]] bool holds_settings(std::string_view text);

/// Rewrites the part of `old_text` that belongs to `use`, and keeps the comments. Only values that differ
/// from the defaults are written, so that a later release's better defaults still apply.
[[nodiscard]] std::string format_settings(const Settings& settings, Use use = Use::engine,
                                          std::string_view old_text = "");

}  // namespace outflank
