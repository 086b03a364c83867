#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace outflank {

/// Returns the end of a message about the unknown name `typed`, such as `; did you mean 'depth'?`. It
/// suggests the nearest of `names`, and is empty if none is near enough for `typed` to be a slip.
[[nodiscard]] std::string suggest_name(std::string_view typed, const std::vector<std::string>& names);

/// The same for the rows of a table, as in `suggest_name(typed, steps, &Step::name)`.
template <class Rows, class NameOf>
[[nodiscard]] std::string suggest_name(std::string_view typed, const Rows& rows, NameOf name_of) {
    std::vector<std::string> names;
    names.reserve(std::size(rows));
    for (const auto& row : rows) names.emplace_back(std::invoke(name_of, row));
    return suggest_name(typed, names);
}

}  // namespace outflank
