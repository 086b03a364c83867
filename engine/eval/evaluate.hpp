#pragma once

#include <span>

#include "engine/eval/network/network.hpp"
#include "engine/eval/pointy.hpp"
#include "engine/eval/weights.hpp"

/// The static score of any position. A finished game, such as a wipe-out, gets its true result, and a mover
/// who must pass is judged from the other side. Inlined, these would crowd the search out of the
/// instruction cache.
OUTFLANK_BEGIN_KERNELS

[[nodiscard, gnu::noinline]] Score static_score(const Network& evaluation, const IndexedBoard& node);
[[nodiscard, gnu::noinline]] Score static_score(const Pointy& evaluation, const IndexedBoard& node);

/// Writes the static score of each board, in discs. The two spans must be equally long.
void static_scores(const Weights& weights, std::span<const Board> boards, std::span<float> discs);

OUTFLANK_END_KERNELS
