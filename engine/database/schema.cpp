#include "engine/database/schema.hpp"

namespace outflank {
namespace {

constexpr std::int64_t our_application = 0x4f464c4b;  // "OFLK"

// A board is its canonical pair of bitboards. A move is a square from 0 to 63, 64 for a pass, or 65 where a
// game ends. An outcome is 1, 0, -1 or null: for Black in `games`, and for the mover in `visits`.
// Records of the same moves, in any orientation, have the same `moves_key`.
//
// `imports` has Unix time, and a file's name on each line of `files`. `sources` has a row for each record
// that an import read. Its columns from `ggf` on are null while the record equals the row of `games`.
//
// `drills` is the schedule of DrillSchedule. `answers` has the moves of a repertoire on the canonical board,
// and is 0 where the best move is asked for. `due` counts days from 1970-01-01.
constexpr std::string_view schema = R"(
CREATE TABLE players(id INTEGER PRIMARY KEY, words TEXT NOT NULL UNIQUE, name TEXT NOT NULL);

CREATE TABLE games(
    id INTEGER PRIMARY KEY, moves_key INTEGER NOT NULL,
    black INTEGER NOT NULL, white INTEGER NOT NULL, year INTEGER NOT NULL, outcome INTEGER,
    start TEXT NOT NULL, squares BLOB NOT NULL,
    black_name TEXT NOT NULL, white_name TEXT NOT NULL, event TEXT NOT NULL, place TEXT NOT NULL,
    perfect_discs INTEGER, perfect_empties INTEGER, ggf TEXT NOT NULL,
    tags TEXT NOT NULL, pgn_moves TEXT NOT NULL);
CREATE INDEX games_by_moves ON games(moves_key, black, white);
CREATE INDEX games_by_black ON games(black, year, outcome, start, squares);
CREATE INDEX games_by_white ON games(white, year, black, outcome, start, squares);
CREATE INDEX games_by_event ON games(event, place);

CREATE TABLE imports(id INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL, files TEXT NOT NULL);

CREATE TABLE sources(
    id INTEGER PRIMARY KEY, game INTEGER NOT NULL, import INTEGER NOT NULL,
    ggf TEXT, black_name TEXT, white_name TEXT, event TEXT, place TEXT,
    perfect_discs INTEGER, perfect_empties INTEGER, tags TEXT, pgn_moves TEXT);
CREATE INDEX sources_by_game ON sources(game, import);

CREATE TABLE segments(segment INTEGER PRIMARY KEY);

CREATE TABLE visits(
    segment INTEGER, mover INTEGER, opponent INTEGER, is_tallied INTEGER, game INTEGER,
    move INTEGER NOT NULL, outcome INTEGER,
    PRIMARY KEY(segment, mover, opponent, is_tallied, game)) WITHOUT ROWID;

CREATE TABLE tallies(
    mover INTEGER, opponent INTEGER, move INTEGER, year INTEGER,
    games INTEGER NOT NULL, wins INTEGER NOT NULL, draws INTEGER NOT NULL, losses INTEGER NOT NULL,
    PRIMARY KEY(mover, opponent, move, year)) WITHOUT ROWID;

CREATE TABLE drills(
    mover INTEGER, opponent INTEGER, answers INTEGER,
    position TEXT NOT NULL, source TEXT NOT NULL, played INTEGER, previous INTEGER, repertoire TEXT NOT NULL,
    box INTEGER NOT NULL, due INTEGER NOT NULL,
    PRIMARY KEY(mover, opponent, answers)) WITHOUT ROWID;
)";

bool is_blank(const sqlite::Connection& database) {
    return database.integer("PRAGMA application_id") == 0 &&
           database.integer("SELECT count(*) FROM sqlite_schema") == 0;
}

}  // namespace

void create_tables(const sqlite::Connection& database) {
    database.run(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};{}", our_application,
                             schema_version, schema));
}

std::int64_t version_of(const sqlite::Connection& database) {
    return database.integer("PRAGMA user_version");
}

sqlite::Connection open_game_database(const std::filesystem::path& path, DatabaseUse use, Seconds timeout) {
    const auto refuse_missing = [&] {
        throw Error("{}: there is no game database yet; 'outflank db import' makes one", path.string());
    };
    std::error_code unreachable;
    if (use == DatabaseUse::query && !exists(path, unreachable)) refuse_missing();
    // SQLite would take a file of one byte for an empty database, and write over it.
    if (file_size(path, unreachable) == 1) throw Error("{}: file is not a database", path.string());
    sqlite::Connection database(path, use == DatabaseUse::import, timeout);
    if (is_blank(database)) {
        if (use == DatabaseUse::query) refuse_missing();
        // Large pages make a flat tree, so a look-up in a file that is not in memory waits for fewer reads.
        database.run("PRAGMA page_size = 16384");
        sqlite::Transaction transaction(database, sqlite::Transaction::Kind::write);
        // Another process may have created the tables while we waited for the lock.
        if (is_blank(database)) create_tables(database);
        transaction.commit();
    }
    if (database.integer("PRAGMA application_id") != our_application)
        database.fail("this is another program's database");
    if (const std::int64_t version = version_of(database); version < 1 || version > schema_version)
        database.fail(fmt::format("the database has version {}, and this release reads versions 1 to {}",
                                  version, schema_version));
    return database;
}

Move canonical_move(Board board, Board key, Move move) {
    if (move == Move::pass || move == Move::none) return move;
    Move least = Move::none;
    for (const Symmetry& symmetry : symmetries) {
        if (symmetry(board) == key) least = std::min(least, symmetry(move));
    }
    return least;
}

}  // namespace outflank
