#pragma once

#include <optional>

#include "engine/session/settings.hpp"

/// A level is a name for a set of other settings, so its number is not stored.
namespace outflank {

constexpr int top_level = 12;

/// Without a level, those settings go back to their defaults.
void apply_level(PlayerSettings& settings, std::optional<int> level);

[[nodiscard]] std::optional<int> level_of(const PlayerSettings& settings);

}  // namespace outflank
