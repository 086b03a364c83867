#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/base/random.hpp"
#include "engine/player/database_access.hpp"
#include "engine/player/player.hpp"

/// Openings for a user to practise against: the lines of a repertoire, or what people have played.
namespace outflank {

/// Imitation stops after this many moves. It would otherwise follow a single game to its end.
constexpr int imitated_moves = 20;

/// A random move from the repertoire, or else one that the imitated people played. Returns nothing if
/// neither has a move in `among`. It gives up on a locked database after `patience`, or at a stop.
[[nodiscard]] std::optional<Move> practice_move(const PracticeSettings& practice, const Position& position,
                                                Bitboard among, const DatabaseAccess& database,
                                                Random& random, Seconds patience,
                                                const std::stop_token& stop);

/// What the reader did not understand in the players' repertoires. Each note names its file.
[[nodiscard]] std::vector<std::string> repertoire_notes(const ByColour<Player>& players);

/// Throws an Error if the player is to imitate someone who is not in the database.
void check_imitated(const Player& player, const DatabaseAccess& database);

}  // namespace outflank
