#pragma once

#include "engine/strategy/strategy.hpp"

/// The three Othello bots of Eric Idema's Vying Games.
namespace outflank {

/// Greedy: as many discs as possible.
[[nodiscard]] std::unique_ptr<Strategy> make_capella(const StrategyOptions& options);

/// Positional: a value for each square.
[[nodiscard]] std::unique_ptr<Strategy> make_vega(const StrategyOptions& options);

/// Mobility and corner shapes, looking deeper towards the end.
[[nodiscard]] std::unique_ptr<Strategy> make_sirius(const StrategyOptions& options);

}  // namespace outflank
