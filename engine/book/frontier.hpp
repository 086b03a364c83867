#pragma once

#include <cstddef>
#include <vector>

#include "engine/book/draft.hpp"

namespace outflank {

/// How the games begin that a book is grown for.
struct GameStart {
    Board board = start_board;
    int random_plies = 0;  ///< So many moves from `board` on are played at random.
};

/// Up to `wanted` positions just outside the book that games are likeliest to reach, the likeliest first. As
/// in drop-out expansion (Lincke), the book's player keeps close to the best moves, with either colour, and
/// its opponent strays further. A line that offers no real choice is followed far.
[[nodiscard]] std::vector<Board> likeliest_exits(const BookDraft& draft, std::size_t wanted,
                                                 const GameStart& start = {});

}  // namespace outflank
