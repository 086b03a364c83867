#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/base/random.hpp"
#include "engine/session/file_policy.hpp"
#include "engine/session/settings.hpp"

/// An opponent to practise against.
namespace outflank {

/// Imitation is of openings, and would otherwise follow some one game to its end.
constexpr int imitated_moves = 20;

/// How the games of the player's database went on.
[[nodiscard]] Continuations continuations_for(const PlayerSettings& player, const FilePolicy& files,
                                              Board board, const GameFilter& filter,
                                              Seconds patience = usual_patience);

/// A move from the player's repertoire, or else one that people played, if it is set to and there is one.
/// It gives up on a locked database after `patience`, or at a stop.
[[nodiscard]] std::optional<Move> practice_move(const PlayerSettings& player, const Position& position,
                                                const FilePolicy& files, Random& random, Seconds patience,
                                                const std::stop_token& stop);

/// What the reader did not understand in the colours' repertoires. Each note names its file.
[[nodiscard]] std::vector<std::string> repertoire_notes(const Settings& settings);

/// It is an Error if a colour is to imitate someone who is not in its database.
void check_imitated(const Settings& settings, const FilePolicy& files);

}  // namespace outflank
