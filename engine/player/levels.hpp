#pragma once

#include <optional>

#include "engine/player/player.hpp"

/// A level is a name for a set of other settings, so its number is not stored.
namespace outflank {

constexpr int top_level = 12;

/// Sets the limits, the naivety, the noise and the book's switch. Without a level, they go back to their
/// defaults.
void apply_level(Player& player, std::optional<int> level);

/// The level whose settings the player has, if there is one.
[[nodiscard]] std::optional<int> level_of(const Player& player);

}  // namespace outflank
