#pragma once

#include <vector>

#include "engine/board/board.hpp"

namespace outflank {

/// Retrograde move generation: every board on which one legal move, not a pass, gives `board`.
[[nodiscard]] std::vector<Board> predecessors(Board board);

}  // namespace outflank
