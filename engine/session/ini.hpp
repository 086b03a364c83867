#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace outflank {

struct Assignment {
    std::size_t line;
    std::string key;    ///< With its section: `black.depth`.
    std::string value;  ///< Without any quotes round it.
};

/// The `NAME = VALUE` lines of an INI file. One named `version` is checked against `version`, and left out.
[[nodiscard]] std::vector<Assignment> read_ini(std::string_view text, int version);

}  // namespace outflank
