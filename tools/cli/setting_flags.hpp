#pragma once

#include <filesystem>

#include "engine/session/session.hpp"
#include "tools/cli/command_line.hpp"

namespace outflank {

/// Adds a flag for every setting to `own`. Those beyond `scope` are taken, but not listed in the help.
[[nodiscard]] std::vector<Option> with_setting_flags(std::vector<Option> own, Scope scope = Scope::engine);

/// Also adds each colour's flags and those that choose the settings file.
[[nodiscard]] std::vector<Option> with_all_setting_flags(std::vector<Option> own,
                                                         Scope scope = Scope::engine);

/// What the file that `--config` names holds, or else the default one, which alone may be absent.
[[nodiscard]] Settings settings_from_file(const CommandLine& line, Scope scope = Scope::engine);

/// Lays the flags over `settings`.
[[nodiscard]] Settings with_flags_applied(Settings settings, const CommandLine& line);

/// The files that `settings` came from or name, and `input`.
[[nodiscard]] std::vector<std::filesystem::path> files_read(const CommandLine& line, const Settings& settings,
                                                            const std::filesystem::path& input);

/// What the user who typed the command line may touch.
[[nodiscard]] FilePolicy user_files(const CommandLine& line);

/// The session of the user who typed the command line, with the settings of their file and flags.
[[nodiscard]] Session user_session(const CommandLine& line, Scope scope = Scope::engine);

}  // namespace outflank
