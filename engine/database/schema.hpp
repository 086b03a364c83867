#pragma once

#include "engine/board/symmetry.hpp"
#include "engine/database/game_query.hpp"
#include "engine/database/sqlite.hpp"

/// The layout of a database, which the importer and the queries share.
namespace outflank {

// Visits are divided into segments by the id of their game. A batch is written as one sorted run into the
// last segment, so imports do not slow down as the database grows. A look-up reads a page of every segment,
// so later segments are larger and hold several batches.
constexpr std::int64_t small_batch = 32'768;
constexpr std::int64_t large_batch = 4 * small_batch;
constexpr std::int64_t large_segment = 4 * large_batch;

/// The size of the batch that holds game number `game`, counted from 1.
[[nodiscard]] constexpr std::int64_t batch_size(std::int64_t game) {
    return game > large_batch ? large_batch : small_batch;
}

/// The segment of a game. Its number is that of the games before the segment, divided by `small_batch`.
[[nodiscard]] constexpr std::int64_t segment_of(std::int64_t game) {
    const std::int64_t before = game - 1;
    return (before < large_batch ? before : before - (before - large_batch) % large_segment) / small_batch;
}

/// Version 1 told games apart by their day and place too, did not normalise names, and had no `tags` or
/// `pgn_moves`. Versions 1 and 2 kept no imports, sources or drills. Both can be queried as they are.
constexpr std::int64_t schema_version = 3;

/// All the games of a database of an older version count as this import.
constexpr std::int64_t import_of_older_games = 1;

enum class DatabaseUse : std::uint8_t { query, import };

/// It is an Error if the file is another program's, or from a later release. Only an import makes a new one.
[[nodiscard]] sqlite::Connection open_game_database(const std::filesystem::path& path, DatabaseUse use,
                                                    Seconds timeout = usual_patience);

[[nodiscard]] std::int64_t version_of(const sqlite::Connection& database);

/// Makes the empty tables of the present version.
void create_tables(const sqlite::Connection& database);

/// Converts a bitboard for SQLite, whose integers are signed.
[[nodiscard]] constexpr std::int64_t as_column(Bitboard set) {
    return static_cast<std::int64_t>(set);
}

/// Maps a move on `board` to its canonical form `key`. On a symmetric board, equivalent moves give the same
/// result.
[[nodiscard]] Move canonical_move(Board board, Board key, Move move);

/// The tally of one game, whose outcome is 1, 0 or -1 for the mover.
[[nodiscard]] constexpr GameTally tally_of(std::optional<std::int64_t> outcome) {
    if (!outcome) return {.games = 1};
    return {.games = 1,
            .wins = *outcome > 0 ? 1 : 0,
            .draws = *outcome == 0 ? 1 : 0,
            .losses = *outcome < 0 ? 1 : 0};
}

}  // namespace outflank
