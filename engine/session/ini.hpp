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

}  // namespace outflank
