#pragma once

#include <vector>

#include "engine/database/batch.hpp"

namespace outflank {

/// Adds games to a database without duplicates. Each batch is one transaction.
class GameImporter {
public:
    /// Makes the database if it is not there, and migrates one of an older version.
    explicit GameImporter(const std::filesystem::path& path, Seconds timeout = usual_patience);

    /// Queues a game. It is written when the batch is full, or by `flush`.
    void add(const Game& game);
    void flush();

    [[nodiscard]] const ImportCounts& counts() const { return counts_; }
    [[nodiscard]] std::int64_t games_in_database() const;

private:
    sqlite::Connection database_;
    std::int64_t games_at_start_ = 0;
    std::vector<GameRow> waiting_;
    ImportCounts counts_;
};

}  // namespace outflank
