#pragma once

#include "engine/search/search.hpp"
#include "engine/strategy/strategy.hpp"

/// The two strategies that put a learned evaluation under the full search.
namespace outflank {

[[nodiscard]] std::unique_ptr<Strategy> make_learned(std::shared_ptr<const Weights> weights,
                                                     SearchResources resources);

/// Limits under which a learned strategy solves a position, however long that takes.
[[nodiscard]] Limits solving_limits(ScoreKind kind);

}  // namespace outflank
