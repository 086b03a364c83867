#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "engine/strategy/strategy.hpp"

namespace outflank {

struct StrategyKind {
    std::string_view name;
    std::unique_ptr<Strategy> (*make)(const StrategyOptions& options);
};

[[nodiscard]] std::span<const StrategyKind> strategy_kinds();

/// An unknown name is an Error that lists the known ones.
[[nodiscard]] const StrategyKind& find_strategy(std::string_view name);

[[nodiscard]] std::unique_ptr<Strategy> make_strategy(const StrategyOptions& options, std::uint64_t seed);

/// The options of the strategy that solves and analyses for this one: itself if it is `pointy`, else
/// `master`.
[[nodiscard]] StrategyOptions analyst_for(StrategyOptions options);

}  // namespace outflank
