#pragma once

#include <filesystem>

#include "engine/session/settings.hpp"
#include "tools/cli/command_line.hpp"

namespace outflank {

/// `own`, then a flag for every setting. Those beyond `scope` are taken, but not listed in the help.
[[nodiscard]] std::vector<Option> with_setting_flags(std::vector<Option> own, Scope scope = Scope::engine);

/// As above, with each colour's flags and those that choose the settings file.
[[nodiscard]] std::vector<Option> with_all_setting_flags(std::vector<Option> own,
                                                         Scope scope = Scope::engine);

/// The file that `--config` names, or else the default one.
[[nodiscard]] std::filesystem::path settings_file_of(const CommandLine& line);

/// What that file holds. Only the default one may be absent.
[[nodiscard]] Settings settings_from_file(const CommandLine& line, Scope scope = Scope::engine);

/// `settings` with the flags laid over them.
[[nodiscard]] Settings with_flags_applied(Settings settings, const CommandLine& line);

}  // namespace outflank
