#include "engine/database/importer.hpp"

#include <tuple>
#include <utility>

#include "engine/database/schema.hpp"

namespace outflank {
namespace {

/// Imports the games of version 1 again into new tables, in one transaction.
void migrate(const sqlite::Connection& database) {
    sqlite::Transaction transaction(database, sqlite::Transaction::Kind::write);
    // Another process may have migrated it while we waited for the lock.
    if (version_of(database) == schema_version) return;
    std::ignore = last_game_id(database);  // It refuses numbers that are out of range.
    database.run(
        "DROP INDEX games_by_black; DROP INDEX games_by_white; ALTER TABLE games RENAME TO old_games;"
        "DROP TABLE players; DROP TABLE segments; DROP TABLE visits; DROP TABLE tallies");
    create_tables(database);
    {
        sqlite::Statement old(
            database, fmt::format("SELECT {}, id FROM old_games ORDER BY id", GameColumns::columns(1)));
        std::vector<GameRow> rows;
        while (old.step()) {
            const std::int64_t id = old.integer(9);
            if (id < 1) database.fail("the database is damaged");
            rows.push_back(GameRow::of(GameColumns::in_row(old).game(id)));
            rows.back().old_id = id;
            if (std::ssize(rows) >= batch_size(id))
                std::ignore = write_batch(database, std::exchange(rows, {}), {});
        }
        std::ignore = write_batch(database, std::move(rows), {});
    }
    database.run("DROP TABLE old_games");
    transaction.commit();
}

/// Copies the write-ahead log into the database file, so that a reader does not have to.
void empty_log(const sqlite::Connection& database) {
    database.run("PRAGMA wal_checkpoint(TRUNCATE)");
}

}  // namespace

GameImporter::GameImporter(const std::filesystem::path& path, Seconds timeout)
    : database_(open_game_database(path, DatabaseUse::import, timeout)) {
    // 128 MiB of cache, to hold the indexes that a batch updates at random places.
    database_.run("PRAGMA cache_size = -131072");
    try {
        // With a write-ahead log, readers do not wait for a batch.
        database_.run("PRAGMA journal_mode = WAL");
    } catch (const DatabaseLocked&) {
        // Another import is making the same change.
    }
    if (version_of(database_) < schema_version) {
        migrate(database_);
        empty_log(database_);
    }
    games_at_start_ = last_game_id(database_);
}

void GameImporter::add(const Game& game) {
    waiting_.push_back(GameRow::of(game));
    if (std::ssize(waiting_) >= batch_size(games_at_start_ + counts_.added + 1)) flush();
}

void GameImporter::flush() {
    if (waiting_.empty()) return;
    std::vector<GameRow> rows = std::exchange(waiting_, {});
    sqlite::Transaction transaction(database_, sqlite::Transaction::Kind::write);
    const ImportCounts counts = write_batch(database_, std::move(rows), counts_);
    transaction.commit();
    counts_ = counts;
    empty_log(database_);
}

std::int64_t GameImporter::games_in_database() const {
    return database_.integer("SELECT count(*) FROM games");
}

}  // namespace outflank
