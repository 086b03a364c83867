#include "engine/database/importer.hpp"

#include <tuple>
#include <utility>

#include "engine/base/utf8.hpp"
#include "engine/database/schema.hpp"

namespace outflank {
namespace {

/// Writes the row of an import, and returns its number. Without a number it is a new import.
std::int64_t record_import(const sqlite::Connection& database, std::optional<std::int64_t> number,
                           const std::vector<std::string>& files) {
    sqlite::Statement row(database,
                          "INSERT INTO imports VALUES(nullif(?1, 0), strftime('%s'), ?2) "
                          "ON CONFLICT DO UPDATE SET files = ?2 RETURNING id");
    row.with(number.value_or(0), join(files, "\n")).step();
    return row.integer(0);
}

/// Imports the games of an older version again into new tables, in one transaction.
void migrate(const sqlite::Connection& database) {
    sqlite::Transaction transaction(database, sqlite::Transaction::Kind::write);
    // Another process may have migrated it while we waited for the lock.
    const std::int64_t version = version_of(database);
    if (version == schema_version) return;
    std::ignore = last_game_id(database);  // It refuses numbers that are out of range.
    database.run(
        "DROP INDEX IF EXISTS games_by_moves; DROP INDEX games_by_black; DROP INDEX games_by_white;"
        "ALTER TABLE games RENAME TO old_games;"
        "DROP TABLE players; DROP TABLE segments; DROP TABLE visits; DROP TABLE tallies");
    create_tables(database);
    {
        sqlite::Statement old(
            database, fmt::format("SELECT {}, id FROM old_games ORDER BY id", GameColumns::columns(version)));
        std::vector<GameRow> rows;
        while (old.step()) {
            const std::int64_t id = old.integer(9);
            if (id < 1) database.fail("the database is damaged");
            rows.push_back(GameRow::of(GameColumns::in_row(old).game(id)));
            rows.back().old_id = id;
            if (std::ssize(rows) >= batch_size(id))
                write_batch(database, std::exchange(rows, {}), import_of_older_games);
        }
        write_batch(database, rows, import_of_older_games);
    }
    if (last_game_id(database) > 0) record_import(database, import_of_older_games, {});
    database.run("DROP TABLE old_games");
    transaction.commit();
}

}  // namespace

sqlite::Connection open_for_writing(const std::filesystem::path& path, Seconds timeout) {
    sqlite::Connection database = open_game_database(path, DatabaseUse::import, timeout);
    // 128 MiB of cache, to hold the indexes that a batch updates at random places.
    database.run("PRAGMA cache_size = -131072");
    try {
        // With a write-ahead log, readers do not wait for a batch.
        database.run("PRAGMA journal_mode = WAL");
    } catch (const DatabaseLocked&) {
        // Another import is making the same change.
    }
    if (version_of(database) < schema_version) {
        migrate(database);
        empty_log(database);
    }
    return database;
}

void empty_log(const sqlite::Connection& database) {
    database.run("PRAGMA wal_checkpoint(TRUNCATE)");
}

GameImporter::GameImporter(const std::filesystem::path& path, Seconds timeout)
    : database_(open_for_writing(path, timeout)), games_at_start_(last_game_id(database_)) {}

void GameImporter::note_file(std::string_view name) {
    files_.push_back(one_line(name));
}

void GameImporter::add(const Game& game) {
    waiting_.push_back(GameRow::of(game));
    if (std::ssize(waiting_) >= batch_size(games_at_start_ + counts_.added + 1)) flush();
}

void GameImporter::flush() {
    if (waiting_.empty()) return;
    const std::vector<GameRow> rows = std::exchange(waiting_, {});
    sqlite::Transaction transaction(database_, sqlite::Transaction::Kind::write);
    const std::int64_t number = record_import(database_, number_, files_);
    const ImportCounts counts = write_batch(database_, rows, number, counts_);
    transaction.commit();
    number_ = number;
    counts_ = counts;
    empty_log(database_);
}

std::int64_t GameImporter::games_in_database() const {
    return database_.integer("SELECT count(*) FROM games");
}

}  // namespace outflank
