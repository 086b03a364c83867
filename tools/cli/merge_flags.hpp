#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "tools/cli/command_line.hpp"

namespace outflank::cli {

/// `--merge` only reports on files, so any flag but those in `allowed` is a UsageError.
inline void check_merge_flags(const CommandLine& line, const Syntax& syntax,
                              std::initializer_list<std::string_view> allowed) {
    for (const Option& option : syntax.options) {
        if (option.name == "merge" || option.name == "no-config" || !line.has(option.name)) continue;
        if (std::ranges::count(allowed, option.name) == 0)
            throw UsageError("--merge does not use --{}", option.name);
    }
}

}  // namespace outflank::cli
