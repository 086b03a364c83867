#pragma once

#include <filesystem>

#include "protocol/workspace/workspace.hpp"
#include "tools/cli/command_line.hpp"

namespace outflank {

/// Adds a flag to `own` for each setting that a command of the kind `use` reads. The others are refused.
[[nodiscard]] std::vector<Option> with_setting_flags(std::vector<Option> own, Use use = Use::engine);

/// Also adds each colour's flags and those that choose the settings file.
[[nodiscard]] std::vector<Option> with_all_setting_flags(std::vector<Option> own, Use use = Use::engine);

/// The settings file with the flags laid over it. A command that only gives advice does not get the file's
/// player, which is the opponent.
[[nodiscard]] Settings user_settings(const CommandLine& line, Use use);

/// Lays the flags over `settings`.
[[nodiscard]] Settings with_flags_applied(Settings settings, const CommandLine& line, Use use = Use::none);

/// Gives the searches every core, unless the user has chosen a number of threads.
[[nodiscard]] Settings with_every_core(Settings settings);

/// The files that `settings` came from or name, and `input`.
[[nodiscard]] std::vector<std::filesystem::path> files_read(const CommandLine& line, const Settings& settings,
                                                            const std::filesystem::path& input);

/// What the user who typed the command line may touch.
[[nodiscard]] FilePolicy user_files(const CommandLine& line);

/// The workspace of the user who typed the command line, with the settings of their file and flags.
[[nodiscard]] Workspace user_workspace(const CommandLine& line, Use use = Use::engine);

}  // namespace outflank
