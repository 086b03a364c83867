#pragma once

#include <string>

#include "engine/board/symmetry.hpp"
#include "engine/database/game_query.hpp"
#include "engine/database/sqlite.hpp"

/// How games lie in a database: what the importer and the queries must agree on.
namespace outflank {

/// A segment's visits are written in one sorted run, so an import takes no longer in a larger database.
constexpr std::int64_t games_per_segment = 32'768;

enum class DatabaseUse : std::uint8_t { query, import };

/// It is an Error if the file is another program's, or from a later release. Only an import makes a new one.
[[nodiscard]] sqlite::Connection open_game_database(const std::filesystem::path& path, DatabaseUse use);

/// SQLite's integers have a sign.
[[nodiscard]] constexpr std::int64_t as_column(Bitboard set) {
    return static_cast<std::int64_t>(set);
}

/// A move as it is in the canonical form of its board. Mirror images on a symmetric board all give the same.
[[nodiscard]] Move canonical_move(Board board, Board key, Move move);

/// What every spelling of a name has in common: its words, folded to one case and sorted.
[[nodiscard]] std::string name_key(std::string_view name);

/// One game, whose outcome is 1, 0 or -1 for the mover.
[[nodiscard]] constexpr GameTally tally_of(std::optional<std::int64_t> outcome) {
    if (!outcome) return {.games = 1};
    return {.games = 1,
            .wins = *outcome > 0 ? 1 : 0,
            .draws = *outcome == 0 ? 1 : 0,
            .losses = *outcome < 0 ? 1 : 0};
}

}  // namespace outflank
