#pragma once

#include <memory>
#include <vector>

#include "engine/base/random.hpp"
#include "engine/session/settings.hpp"

namespace outflank {

/// The strategies that a session has needed so far. They are made on first use, which keeps an idle engine
/// small, and two colours with the same options share one.
class Players {
public:
    explicit Players(std::shared_ptr<SearchPool> pool) : pool_(std::move(pool)) {}

    [[nodiscard]] Strategy& get(const StrategyOptions& options, std::optional<std::uint64_t> seed);

    /// Lets go of those that the settings no longer call for, and of their memory.
    void keep_only(const Settings& settings);

    void new_game();
    [[nodiscard]] Seconds helper_cpu_time() const;

private:
    struct Held {
        StrategyOptions options;
        std::optional<std::uint64_t> seed;
        Random seeds;  ///< Gives a seed for each game.
        std::unique_ptr<Strategy> strategy;
    };

    std::shared_ptr<SearchPool> pool_;
    std::vector<Held> held_;
};

}  // namespace outflank
