#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/support.hpp"

namespace outflank::test {

[[nodiscard]] inline std::vector<std::string> lines_with(std::string_view text, std::string_view part) {
    std::vector<std::string> lines = lines_of(text);
    std::erase_if(lines, [&](const std::string& line) { return !has(line, part); });
    return lines;
}

/// Runs a script in which every command must succeed, and returns what it prints.
[[nodiscard]] inline std::string output_of(std::string_view script) {
    const Run run = shell(fmt::format("set -e\n{}", script));
    CHECK_MESSAGE(run.status == 0, run.err);
    return run.out;
}

/// The script must end with this status, and a message that holds `cause`.
inline void check_refused(std::string_view script, int status, std::string_view cause) {
    const Run run = shell(script);
    const std::string what = fmt::format("{}: {}: {}", script, run.status, run.err);
    CHECK_MESSAGE((run.status == status && has(run.err, cause)), what);
}

}  // namespace outflank::test
