#pragma once

#include "engine/strategy/strategy.hpp"

/// The two strategies that put a learned evaluation under the full search.
namespace outflank {

[[nodiscard]] std::unique_ptr<Strategy> make_master(const StrategyOptions& options);
[[nodiscard]] std::unique_ptr<Strategy> make_pointy(const StrategyOptions& options);

/// Limits under which a learned strategy solves a position, however long that takes.
[[nodiscard]] Limits solving_limits(ScoreKind kind);

}  // namespace outflank
