#pragma once

#include <optional>
#include <vector>

#include "engine/book/entry.hpp"

namespace outflank {

/// The value of a position: its mark if it has one, or else the best of `floor`, its live links and its spare
/// move. A position with none of these counts as even.
[[nodiscard]] ValueBounds negamax(const BookEntry& entry, const std::vector<Link>& links,
                                  std::optional<ValueBounds> floor = {});

}  // namespace outflank
