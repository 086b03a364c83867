#include "engine/strategy/registry.hpp"

#include <algorithm>
#include <array>

#include "engine/base/error.hpp"
#include "engine/base/suggestion.hpp"
#include "engine/base/text.hpp"
#include "engine/strategy/adaptive.hpp"
#include "engine/strategy/bots.hpp"
#include "engine/strategy/classic.hpp"
#include "engine/strategy/learned.hpp"
#include "engine/strategy/one_ply.hpp"

namespace outflank {
namespace {

struct StrategyKind {
    std::string_view name;
    std::unique_ptr<Strategy> (*make)(const StrategyOptions& options) = nullptr;

    /// Reads the argument after the colon in a name. It is null if this strategy takes none.
    void (*read)(StrategyOptions& options, std::string_view argument) = nullptr;
    bool argument_is_file = false;

    /// A strategy that searches with this learned evaluation has `make_with_weights` in place of `make`.
    std::optional<Model> model{};
    std::unique_ptr<Strategy> (*make_with_weights)(std::shared_ptr<const Weights> weights,
                                                   SearchResources resources) = nullptr;
};

constexpr std::array<StrategyKind, 16> all_kinds{{
    {.name = "master", .model = Model::network, .make_with_weights = make_learned},
    {.name = "pointy", .model = Model::pointy, .make_with_weights = make_learned},
    {.name = "adaptive", .model = Model::network, .make_with_weights = make_adaptive},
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
    {"formula", make_formula, read_formula},
    {"evolved", make_formula, read_evolved, true},
    {"squares", make_squares, read_squares, true},
}};

const StrategyKind& find_strategy(std::string_view name) {
    const std::string_view head = name.substr(0, name.find(':'));
    for (const StrategyKind& kind : all_kinds) {
        if (kind.name == lower_case(kind.read != nullptr ? head : name)) return kind;
    }
    throw Error("{} is not a strategy; there are {}{}", excerpt(name), join(strategy_names(), ", "),
                suggest_name(head, strategy_names()));
}

}  // namespace

std::vector<std::string> strategy_names() {
    std::vector<std::string> names(all_kinds.size());
    std::ranges::transform(all_kinds, names.begin(), &StrategyKind::name);
    return names;
}

StrategyOptions with_strategy(StrategyOptions options, std::string_view name) {
    const StrategyKind& kind = find_strategy(name);
    options.name = kind.name;
    options.formula = nullptr;
    options.squares = nullptr;
    if (kind.read != nullptr) kind.read(options, name.substr(std::min(name.size(), kind.name.size() + 1)));
    return options;
}

bool strategy_names_file(std::string_view name) {
    return std::ranges::any_of(all_kinds, [&](const StrategyKind& kind) {
        return kind.argument_is_file && lower_case(name).starts_with(fmt::format("{}:", kind.name));
    });
}

std::unique_ptr<Strategy> make_strategy(const StrategyOptions& options, std::uint64_t seed,
                                        SearchResources resources) {
    const StrategyKind& kind = find_strategy(options.name);
    std::unique_ptr<Strategy> strategy =
        kind.model ? kind.make_with_weights(options.weights ? options.weights : embedded_weights(*kind.model),
                                            resources)
                   : kind.make(options);
    strategy->new_game(seed);
    return strategy;
}

bool is_learned(const StrategyOptions& options) {
    return std::ranges::any_of(all_kinds, [&](const StrategyKind& kind) {
        return kind.make_with_weights == make_learned && kind.name == options.name;
    });
}

std::optional<Model> model_of(const StrategyOptions& options) {
    return find_strategy(options.name).model;
}

}  // namespace outflank
