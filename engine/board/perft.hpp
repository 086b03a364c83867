#pragma once

#include <cstdint>

#include "engine/board/board.hpp"

OUTFLANK_BEGIN_KERNELS

/// The leaves of the game tree cut off at `depth`. A pass uses a ply, and a finished game is one leaf.
[[nodiscard]] std::uint64_t perft(Board board, int depth);

OUTFLANK_END_KERNELS
