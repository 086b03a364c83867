#pragma once

#include <vector>

#include "engine/database/sqlite.hpp"
#include "engine/game/game.hpp"

namespace outflank {

/// Adds games to a database, each once, in batches that go in whole or not at all.
class GameImporter {
public:
    /// Makes the database if it is not there.
    explicit GameImporter(const std::filesystem::path& path);

    /// The game waits for the batch to fill, or for `flush`.
    void add(const Game& game);
    void flush();

    [[nodiscard]] std::int64_t added() const { return added_; }
    [[nodiscard]] std::int64_t repeated() const { return repeated_; }
    [[nodiscard]] std::int64_t games_in_database() const;

    /// A game, in the little memory that a batch can afford.
    struct Row {
        std::string fingerprint;
        GameInfo info;
        int year;
        std::optional<int> outcome;
        Position start;
        std::vector<Move> moves;
        std::string ggf;
    };

private:
    sqlite::Connection database_;
    std::int64_t games_at_start_;
    std::vector<Row> waiting_;
    std::int64_t added_ = 0;
    std::int64_t repeated_ = 0;
};

}  // namespace outflank
