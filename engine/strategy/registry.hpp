#pragma once

#include <memory>
#include <optional>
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

/// Only a strategy with a model uses the resources.
[[nodiscard]] std::unique_ptr<Strategy> make_strategy(const StrategyOptions& options, std::uint64_t seed,
                                                      SearchResources resources = {});

/// True for `master` and `pointy`. Only they can take a level, review a game or prove a result.
[[nodiscard]] bool is_learned(const StrategyOptions& options);

/// The evaluation that a strategy searches with. `master`, `pointy` and `adaptive` have one, and only they
/// score in discs.
[[nodiscard]] std::optional<Model> model_of(const StrategyOptions& options);

}  // namespace outflank
