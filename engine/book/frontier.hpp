#pragma once

#include <cstddef>
#include <vector>

#include "engine/book/draft.hpp"

namespace outflank {

/// Up to `wanted` positions just outside the book that games are likeliest to reach, the likeliest first. As
/// in drop-out expansion (Lincke), the book's player keeps close to the best moves, with either colour, and
/// its opponent strays further. A line that offers no real choice is followed far. The first `random_plies`
/// moves of a game are played at random.
[[nodiscard]] std::vector<Board> likeliest_exits(const BookDraft& draft, std::size_t wanted,
                                                 int random_plies = 0);

}  // namespace outflank
