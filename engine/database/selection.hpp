#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/database/indexed_game.hpp"
#include "engine/database/sqlite.hpp"

/// Finds the games that pass a filter. It is an Error if the filter names a player, event, import or game
/// that the database lacks, or if a player's name fits several.
namespace outflank {

struct KnownPlayer {
    std::string ids;  ///< Numbers with commas between them. Version 1 may have several for one name.
    std::string name;
};

[[nodiscard]] KnownPlayer find_player(const sqlite::Connection& database, std::string_view name);

/// Whether the filter tests at most the year. Only then can `visits` and `tallies` answer for it.
[[nodiscard]] bool tests_only_years(const GameFilter& filter);

/// Calls `use` once for each game that passes the filter.
void for_each_indexed_game(const sqlite::Connection& database, const GameFilter& filter,
                           const std::function<void(const IndexedGame&)>& use);

/// The games that pass the filter and reach `board`, if there is one, in ascending order.
[[nodiscard]] std::vector<std::int64_t> select_games(const sqlite::Connection& database,
                                                     std::optional<Board> board, const GameFilter& filter);

}  // namespace outflank
