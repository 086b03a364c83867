#pragma once

#include "engine/search/search_pool.hpp"
#include "engine/strategy/strategy.hpp"

/// The two strategies that put a learned evaluation under the full search.
namespace outflank {

/// Without a pool, the strategy has its own threads and table.
[[nodiscard]] std::unique_ptr<Strategy> make_learned(std::shared_ptr<const Weights> weights,
                                                     SearchResources resources,
                                                     std::shared_ptr<SearchPool> pool);

/// Limits under which a learned strategy solves a position, however long that takes.
[[nodiscard]] Limits solving_limits(ScoreKind kind);

}  // namespace outflank
