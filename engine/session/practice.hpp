#pragma once

#include <optional>

#include "engine/base/random.hpp"
#include "engine/session/file_policy.hpp"
#include "engine/session/settings.hpp"

/// An opponent to practise against, and a teacher who is not as weak as that opponent.
namespace outflank {

/// Imitation is of openings, and would otherwise follow some one game to its end.
constexpr int imitated_moves = 20;

/// How the games of the player's database went on.
[[nodiscard]] Continuations continuations_for(const PlayerSettings& player, const FilePolicy& files,
                                              Board board, const GameFilter& filter);

/// A move from the player's repertoire, or else one that people played, if it is set to and there is one.
[[nodiscard]] std::optional<Move> practice_move(const PlayerSettings& player, const Position& position,
                                                const FilePolicy& files, Random& random);

/// The player at full strength, unless the user has chosen it for this colour alone.
[[nodiscard]] PlayerSettings as_teacher(const PlayerSettings& player);

}  // namespace outflank
