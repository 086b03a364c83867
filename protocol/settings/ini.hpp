#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace outflank {

struct Assignment {
    std::size_t line;
    std::string key;    ///< It starts with its section, as in `black.depth`.
    std::string value;  ///< Any quotes round it are gone.
};

/// The `NAME = VALUE` lines of an INI file. One named `version` is checked against `version`, and left out.
[[nodiscard]] std::vector<Assignment> read_ini(std::string_view text, int version);

/// `text`, which has no comments, with those of `old_text`. Each stays above or beside its setting or
/// heading. If that is gone, its comment goes above whatever followed it.
[[nodiscard]] std::string with_comments_of(std::string_view old_text, std::string_view text);

}  // namespace outflank
