#pragma once

#include <vector>

#include "engine/database/game_columns.hpp"

/// Writing a batch of games, with their visits and tallies.
namespace outflank {

/// A game, in the little memory that a batch can afford.
struct GameRow {
    GameColumns columns;
    std::int64_t moves_key;
    int year;
    std::optional<int> outcome;
    Position start;
    std::vector<Move> moves;

    /// The number that the game had in a database of an older version. Such a game keeps that number, and
    /// joins another record only if nothing of it is lost that way.
    std::optional<std::int64_t> old_id{};

    [[nodiscard]] static GameRow of(const Game& game);
};

struct ImportCounts {
    std::int64_t added = 0;
    std::int64_t repeated = 0;     ///< These were there already.
    std::int64_t filled_in = 0;    ///< Of the repeated games, these gave the stored record something new.
    std::int64_t conflicting = 0;  ///< Of the repeated games, these disagree with the stored record.
};

[[nodiscard]] std::int64_t last_game_id(const sqlite::Connection& database);

/// Adds the rows' games, or merges them into their stored records, and returns `counts` with these games
/// counted too. The caller must hold a write transaction.
[[nodiscard]] ImportCounts write_batch(const sqlite::Connection& database, std::vector<GameRow> rows,
                                       ImportCounts counts);

}  // namespace outflank
