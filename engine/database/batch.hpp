#pragma once

#include <span>
#include <vector>

#include "engine/database/game_columns.hpp"

/// Writing a batch of games, with their visits and tallies.
namespace outflank {

/// A game in a compact form, since a batch holds up to 131,072 of them in memory.
struct GameRow {
    GameColumns columns;
    std::int64_t moves_key;
    int year;
    std::optional<int> outcome;
    Position start;
    std::vector<Move> moves;

    /// The id that the game had before a migration, or before a removal rebuilt it. The game keeps this id,
    /// and is merged into another record only if that loses nothing.
    std::optional<std::int64_t> old_id{};

    [[nodiscard]] static GameRow of(const Game& game);
};

struct ImportCounts {
    std::int64_t added = 0;
    std::int64_t repeated = 0;     ///< Games that were in the database already.
    std::int64_t filled_in = 0;    ///< Repeated games that added details to the stored record.
    std::int64_t conflicting = 0;  ///< Repeated games that contradict the stored record.
};

[[nodiscard]] std::int64_t last_game_id(const sqlite::Connection& database);

/// Adds the rows' games, or merges them into their stored records, and returns `counts` with these games
/// counted too. Each row becomes a source from the import. Without an import, the rows' sources must be
/// stored already, under their old ids. The caller must hold a write transaction.
ImportCounts write_batch(const sqlite::Connection& database, std::span<const GameRow> rows,
                         std::optional<std::int64_t> import_number, ImportCounts counts = {});

}  // namespace outflank
