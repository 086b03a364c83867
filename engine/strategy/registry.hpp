#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "engine/search/search.hpp"
#include "engine/strategy/strategy.hpp"

namespace outflank {

struct StrategyKind {
    std::string_view name;
    std::unique_ptr<Strategy> (*make)(const StrategyOptions& options) = nullptr;

    /// Reads what follows a colon in the name, if this kind takes that.
    void (*read)(StrategyOptions& options, std::string_view argument) = nullptr;
    bool argument_is_file = false;

    /// A learned strategy has no `make`. It is the full search over this evaluation.
    std::optional<Model> model{};
};

[[nodiscard]] std::span<const StrategyKind> strategy_kinds();

/// `options` with the strategy that `name` stands for, whose formula or file is read here. An unknown name
/// is an Error that lists the known ones.
[[nodiscard]] StrategyOptions with_strategy(StrategyOptions options, std::string_view name);

/// Whether `with_strategy` would read a file for this name.
[[nodiscard]] bool strategy_names_file(std::string_view name);

/// Only a learned strategy uses the resources.
[[nodiscard]] std::unique_ptr<Strategy> make_strategy(const StrategyOptions& options, std::uint64_t seed,
                                                      SearchResources resources = {});

/// True for `master` and `pointy`. Only they score in discs, solve endgames and keep a transposition table.
[[nodiscard]] bool is_learned(const StrategyOptions& options);

}  // namespace outflank
