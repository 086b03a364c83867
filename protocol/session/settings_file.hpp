#pragma once

#include <filesystem>
#include <string>

#include "protocol/session/settings.hpp"

/// The settings file: INI, with `[black]` and `[white]` for what differs between the colours.
namespace outflank {

[[nodiscard]] std::filesystem::path default_settings_file();

[[nodiscard]] Settings parse_settings(std::string_view text);
[[nodiscard]] Settings load_settings(const std::filesystem::path& path);

/// Only what differs from the defaults, so that a later release's better defaults still apply.
[[nodiscard]] std::string format_settings(const Settings& settings);

}  // namespace outflank
