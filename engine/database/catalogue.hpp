#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/database/sqlite.hpp"
#include "engine/game/game.hpp"

/// Lists of what a database holds: its games, players and imports. No text here has control characters.
namespace outflank {

/// What a line of a list says about a game. What is not known is empty, or 0.
struct GameSummary {
    std::int64_t id;
    int year;
    std::string event;  ///< The place, if the game has no event.
    ByColour<std::string> names;
    std::optional<double> result{};  ///< Black's margin.
    Ending ending = Ending::played_out;
    std::string_view opening{};
    bool is_damaged = false;  ///< The record cannot be read, so it has no result or opening.
};

struct PlayerRecord {
    std::string name;
    GameTally tally{};
    std::optional<Years> years{};  ///< From their first dated game to their last.
};

struct ImportRecord {
    std::int64_t number;
    std::string time;                ///< Local time, as `2024-05-17 20:15`.
    std::vector<std::string> files;  ///< Empty for the games from a database of an older version.
    std::int64_t games;              ///< The stored games that this import has a record of.
    std::int64_t unique_games;       ///< Those of them that no other import has.
};

/// Leaves out any id that is no game's.
[[nodiscard]] std::vector<GameSummary> summarise_games(const sqlite::Connection& database,
                                                       std::span<const std::int64_t> ids);

/// The players whose names contain `words`, with their games of these years. The busiest comes first. A game
/// against themselves counts once, as Black.
[[nodiscard]] std::vector<PlayerRecord> list_players(const sqlite::Connection& database,
                                                     std::string_view words, Years years);

/// The oldest comes first.
[[nodiscard]] std::vector<ImportRecord> list_imports(const sqlite::Connection& database);

}  // namespace outflank
