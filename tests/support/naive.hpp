#pragma once

#include "engine/board/board.hpp"

namespace outflank::test {

/// Alpha-beta to the end of the game, with nothing that could go wrong.
[[nodiscard]] int naive_solve(Board board, int alpha = -64, int beta = 64);

}  // namespace outflank::test
