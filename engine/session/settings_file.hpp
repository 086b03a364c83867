#pragma once

#include <filesystem>
#include <string>

#include "engine/session/settings.hpp"

/// The settings file: INI, with `[black]` and `[white]` for what differs between the colours, and `[play]`
/// for what a game in the terminal lays over the rest. The player in the file is the opponent, and gives no
/// advice.
namespace outflank {

[[nodiscard]] Settings parse_settings(std::string_view text, Scope scope = Scope::engine);
[[nodiscard]] Settings load_settings(const std::filesystem::path& path, Scope scope);

/// Whether the text has the form of a settings file, with at least one line that is not blank.
[[nodiscard]] bool holds_settings(std::string_view text);

/// Writes the part of `old_text` for `scope` anew, and keeps its comments. It holds only what differs from
/// the defaults, so that a later release's better defaults still apply.
[[nodiscard]] std::string format_settings(const Settings& settings, Scope scope = Scope::engine,
                                          std::string_view old_text = "");

}  // namespace outflank
