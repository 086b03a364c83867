#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "engine/strategy/strategy.hpp"

namespace outflank {

struct StrategyKind {
    std::string_view name;
    std::unique_ptr<Strategy> (*make)(const StrategyOptions& options);

    /// Reads what follows a colon in the name, if this kind takes that.
    void (*read)(StrategyOptions& options, std::string_view argument) = nullptr;
    bool argument_is_file = false;
};

[[nodiscard]] std::span<const StrategyKind> strategy_kinds();

/// `options` with the strategy that `name` stands for, whose formula or file is read here. An unknown name
/// is an Error that lists the known ones.
[[nodiscard]] StrategyOptions with_strategy(StrategyOptions options, std::string_view name);

/// Whether `with_strategy` would read a file for this name.
[[nodiscard]] bool strategy_names_file(std::string_view name);

[[nodiscard]] std::unique_ptr<Strategy> make_strategy(const StrategyOptions& options, std::uint64_t seed);

/// The options of the strategy that solves and analyses for this one: itself if it is `pointy`, else
/// `master`.
[[nodiscard]] StrategyOptions analyst_for(StrategyOptions options);

}  // namespace outflank
