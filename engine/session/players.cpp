#include "engine/session/players.hpp"

#include <algorithm>

#include "engine/strategy/registry.hpp"

namespace outflank {

Strategy& Players::get(const StrategyOptions& options, std::optional<std::uint64_t> seed) {
    for (const Held& held : held_) {
        if (held.options == options && held.seed == seed) return *held.strategy;
    }
    Random seeds(seed_or_entropy(seed));
    StrategyOptions pooled = options;
    pooled.pool = pool_;
    std::unique_ptr<Strategy> strategy = make_strategy(pooled, seeds.next());
    held_.push_back({options, seed, seeds, std::move(strategy)});
    return *held_.back().strategy;
}

void Players::keep_only(const Settings& settings) {
    std::erase_if(held_, [&](const Held& held) {
        return std::ranges::none_of(both_colours, [&](Colour colour) {
            const PlayerSettings& own = settings[colour];
            const auto is_held = [&](const StrategyOptions& options) {
                return held.options == options || held.options == analyst_for(options);
            };
            return held.seed == own.seed && (is_held(own.strategy) || is_held(as_adviser(own).strategy));
        });
    });
}

void Players::new_game() {
    for (Held& held : held_) held.strategy->new_game(held.seeds.next());
}

Seconds Players::helper_cpu_time() const {
    Seconds total{0};
    for (const Held& held : held_) total += held.strategy->helper_cpu_time();
    return total;
}

}  // namespace outflank
