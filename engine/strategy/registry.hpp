#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/search/search.hpp"
#include "engine/strategy/strategy.hpp"

namespace outflank {

[[nodiscard]] std::vector<std::string> strategy_names();

/// Returns `options` with the strategy `name`, and reads its formula or file. An unknown name is an Error.
[[nodiscard]] StrategyOptions with_strategy(StrategyOptions options, std::string_view name);

/// Whether `with_strategy` would read a file for this name.
[[nodiscard]] bool strategy_names_file(std::string_view name);

/// Only a learned strategy uses the resources.
[[nodiscard]] std::unique_ptr<Strategy> make_strategy(const StrategyOptions& options, std::uint64_t seed,
                                                      SearchResources resources = {});

/// True for `master` and `pointy`. Only they score in discs, solve endgames and keep a transposition table.
[[nodiscard]] bool is_learned(const StrategyOptions& options);

}  // namespace outflank
