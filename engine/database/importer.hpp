#pragma once

#include <string>
#include <vector>

#include "engine/database/batch.hpp"

namespace outflank {

/// Makes the database if it is not there, and migrates one of an older version.
sqlite::Connection open_for_writing(const std::filesystem::path& path, Seconds timeout = usual_patience);

/// Copies the write-ahead log into the database file, so that a reader does not have to.
void empty_log(const sqlite::Connection& database);

/// Adds games to a database without duplicates, as one import. Each batch is one transaction. The import is
/// recorded with its first batch.
class GameImporter {
public:
    explicit GameImporter(const std::filesystem::path& path, Seconds timeout = usual_patience);

    /// Adds a name to those that the list of imports shows.
    void note_file(std::string_view name);

    /// Queues a game. It is written when the batch is full, or by `flush`.
    void add(const Game& game);
    void flush();

    [[nodiscard]] const ImportCounts& counts() const { return counts_; }
    [[nodiscard]] std::int64_t games_in_database() const;

private:
    sqlite::Connection database_;
    std::int64_t games_at_start_;
    std::optional<std::int64_t> number_;
    std::vector<std::string> files_;
    std::vector<GameRow> waiting_;
    ImportCounts counts_;
};

}  // namespace outflank
