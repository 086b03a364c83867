#pragma once

#include <optional>

#include "engine/base/random.hpp"
#include "engine/session/file_policy.hpp"
#include "engine/session/settings.hpp"

/// An opponent to practise against.
namespace outflank {

/// Imitation is of openings, and would otherwise follow some one game to its end.
constexpr int imitated_moves = 20;

/// How the games of the player's database went on.
[[nodiscard]] Continuations continuations_for(const PlayerSettings& player, const FilePolicy& files,
                                              Board board, const GameFilter& filter);

/// A move from the player's repertoire, or else one that people played, if it is set to and there is one.
[[nodiscard]] std::optional<Move> practice_move(const PlayerSettings& player, const Position& position,
                                                const FilePolicy& files, Random& random);

/// It is an Error if a colour is to imitate someone who is not in its database.
void check_imitated(const Settings& settings, const FilePolicy& files);

}  // namespace outflank
