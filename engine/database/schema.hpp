#pragma once

#include "engine/board/symmetry.hpp"
#include "engine/database/game_query.hpp"
#include "engine/database/sqlite.hpp"

/// How games lie in a database: what the importer and the queries must agree on.
namespace outflank {

// A batch's visits are written in one sorted run into a segment, so an import takes no longer in a larger
// database. A look-up reads a page of each segment, so the later ones are larger, and take several batches.
constexpr std::int64_t small_batch = 32'768;
constexpr std::int64_t large_batch = 4 * small_batch;
constexpr std::int64_t large_segment = 4 * large_batch;

/// How many games are written at once with this one. They are numbered from 1.
[[nodiscard]] constexpr std::int64_t batch_size(std::int64_t game) {
    return game > large_batch ? large_batch : small_batch;
}

/// A segment's number is how many small batches would come before it.
[[nodiscard]] constexpr std::int64_t segment_of(std::int64_t game) {
    const std::int64_t before = game - 1;
    return (before < large_batch ? before : before - (before - large_batch) % large_segment) / small_batch;
}

/// Version 1 told games apart by their day and place too, did not normalise names, and had no `tags` or
/// `pgn_moves`. It can be queried as it is.
constexpr std::int64_t schema_version = 2;

enum class DatabaseUse : std::uint8_t { query, import };

/// It is an Error if the file is another program's, or from a later release. Only an import makes a new one.
[[nodiscard]] sqlite::Connection open_game_database(const std::filesystem::path& path, DatabaseUse use,
                                                    Seconds patience = usual_patience);

[[nodiscard]] std::int64_t version_of(const sqlite::Connection& database);

/// Makes the empty tables of the present version.
void create_tables(const sqlite::Connection& database);

/// SQLite's integers have a sign.
[[nodiscard]] constexpr std::int64_t as_column(Bitboard set) {
    return static_cast<std::int64_t>(set);
}

/// A move as it is in the canonical form of its board. Mirror images on a symmetric board all give the same.
[[nodiscard]] Move canonical_move(Board board, Board key, Move move);

/// One game, whose outcome is 1, 0 or -1 for the mover.
[[nodiscard]] constexpr GameTally tally_of(std::optional<std::int64_t> outcome) {
    if (!outcome) return {.games = 1};
    return {.games = 1,
            .wins = *outcome > 0 ? 1 : 0,
            .draws = *outcome == 0 ? 1 : 0,
            .losses = *outcome < 0 ? 1 : 0};
}

}  // namespace outflank
