#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/game/position.hpp"
#include "engine/strategy/strategy.hpp"

namespace outflank {

/// The settings of one colour, or of one player in a match.
struct PlayerSettings {
    StrategyOptions strategy{};
    Limits limits{};
    std::string weights_file{};
    std::optional<std::uint64_t> seed{};
    bool ponder = false;
};

using Settings = ByColour<PlayerSettings>;

/// A row of the one table that serves flags, the settings file, `set`, players and the help.
struct Setting {
    std::string_view name;
    std::string_view values;
    std::string_view help;
    void (*parse)(PlayerSettings& settings, std::string_view value);
    std::string (*show)(const PlayerSettings& settings);
};

[[nodiscard]] std::span<const Setting> setting_table();
[[nodiscard]] const Setting& find_setting(std::string_view name);

/// A refused value changes nothing.
void apply_setting(PlayerSettings& settings, std::string_view name, std::string_view value);

/// Without a colour, for both.
void apply_setting(Settings& settings, std::optional<Colour> colour, std::string_view name,
                   std::string_view value);

/// The `seed` setting, or fresh entropy.
[[nodiscard]] std::uint64_t seed_or_entropy(std::optional<std::uint64_t> seed);

}  // namespace outflank
