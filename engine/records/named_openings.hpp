#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace outflank {

struct NamedOpening {
    std::string_view moves;
    std::string_view name;
};

/// The openings that human players have named.
[[nodiscard]] std::span<const NamedOpening> named_openings();

/// The moves that a name stands for, in any letter case: an opening's, or none for `start` and `startpos`.
[[nodiscard]] std::optional<std::string_view> moves_named(std::string_view name);

}  // namespace outflank
