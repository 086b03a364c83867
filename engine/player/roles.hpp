#pragma once

#include <string>

#include "engine/game/position.hpp"
#include "engine/player/player.hpp"

/// Variants of a player for tasks that need scores in discs, and how a report names a player.
namespace outflank {

/// The player's bare search: `master` or `pointy`, without a book, naivety, noise or practice openings.
[[nodiscard]] Player as_analyst(Player player);

/// An analyst whose hints are proofs of `kind`. Only the limits on time and nodes are kept.
[[nodiscard]] Player as_solver(Player player, ScoreKind kind);

/// An analyst that reviews games. If the player has no limit, it gets the default depth of a review.
[[nodiscard]] Player as_reviewer(Player player);

/// For example `master at depth 20`, or `master for about 1 s, with the book`.
[[nodiscard]] std::string describe_searcher(const Player& player);

/// Describes both colours' players. It names the colours only if the descriptions differ.
[[nodiscard]] std::string describe_searcher(const ByColour<Player>& players);

}  // namespace outflank
