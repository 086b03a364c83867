#include "engine/strategy/registry.hpp"

#include <array>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/strategy/bots.hpp"
#include "engine/strategy/classic.hpp"
#include "engine/strategy/learned.hpp"

namespace outflank {
namespace {

constexpr std::array<StrategyKind, 12> all_kinds{{
    {"master", make_master},
    {"pointy", make_pointy},
    {"random", make_random},
    {"max-diff", make_classic<Method::maximise, Measure::difference>},
    {"max-weighted-diff", make_classic<Method::maximise, Measure::weighted>},
    {"minimax-diff", make_classic<Method::minimax, Measure::difference>},
    {"minimax-weighted-diff", make_classic<Method::minimax, Measure::weighted>},
    {"ab-diff", make_classic<Method::alpha_beta, Measure::difference>},
    {"ab-weighted-diff", make_classic<Method::alpha_beta, Measure::weighted>},
    {"capella", make_capella},
    {"vega", make_vega},
    {"sirius", make_sirius},
}};

}  // namespace

std::span<const StrategyKind> strategy_kinds() {
    return all_kinds;
}

const StrategyKind& find_strategy(std::string_view name) {
    std::vector<std::string> names;
    for (const StrategyKind& kind : all_kinds) {
        if (kind.name == lower_case(name)) return kind;
        names.emplace_back(kind.name);
    }
    throw Error("{} is not a strategy; there are {}", excerpt(name), join(names, ", "));
}

std::unique_ptr<Strategy> make_strategy(const StrategyOptions& options, std::uint64_t seed) {
    std::unique_ptr<Strategy> strategy = find_strategy(options.name).make(options);
    strategy->new_game(seed);
    return strategy;
}

StrategyOptions analyst_for(StrategyOptions options) {
    if (options.name != "pointy") options.name = "master";
    return options;
}

}  // namespace outflank
