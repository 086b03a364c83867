#pragma once

#include <memory>
#include <string_view>

#include "engine/strategy/strategy.hpp"

/// The strategies that score the board after each move and look no further. The first best move wins.
namespace outflank {

// Each reads the argument after the colon in a strategy's name.
void read_formula(StrategyOptions& options, std::string_view text);
void read_evolved(StrategyOptions& options, std::string_view file);
void read_squares(StrategyOptions& options, std::string_view file);

[[nodiscard]] std::unique_ptr<Strategy> make_formula(const StrategyOptions& options);
[[nodiscard]] std::unique_ptr<Strategy> make_squares(const StrategyOptions& options);

}  // namespace outflank
