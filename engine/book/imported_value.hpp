#pragma once

#include <vector>

#include "engine/book/entry.hpp"

namespace outflank {

/// The value of a position from another engine's book, which may never have been backed up. The position
/// keeps the value that it was given until the user's marks or searches change one of its moves. For example,
/// a position given +1 with a move given +3 stays at +1, but becomes +4 once the user marks that move as +4.
[[nodiscard]] ValueBounds imported_value(BookEntry entry, std::vector<Link> links);

}  // namespace outflank
