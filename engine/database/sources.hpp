#pragma once

#include <cstdint>
#include <vector>

#include "engine/database/game_columns.hpp"

namespace outflank {

/// The table `sources`: the records that each stored game was merged from, and the import that brought each.
/// With them a game can be rebuilt as if an import had never happened.
class SourceTable {
public:
    explicit SourceTable(const sqlite::Connection& database);

    /// Adds a source that equals the stored game. Its record is not stored a second time.
    void add_same(std::int64_t game, std::int64_t import_number);
    void add(std::int64_t game, std::int64_t import_number, const GameColumns& record);

    void remove(std::int64_t game, std::int64_t import_number);
    void remove_all(std::int64_t game);

    /// Copies the stored game into the sources that equal it. Call this before the game changes.
    void keep_records(std::int64_t game);

    /// Gives the sources of one game to another. Their records must have been kept.
    void move(std::int64_t from, std::int64_t to);

    /// The game's records from all other imports, in the order in which they came.
    [[nodiscard]] std::vector<GameColumns> records_without(std::int64_t game, std::int64_t import_number);

private:
    sqlite::Statement add_same_;
    sqlite::Statement add_;
    sqlite::Statement remove_;
    sqlite::Statement remove_all_;
    sqlite::Statement keep_;
    sqlite::Statement move_;
    sqlite::Statement records_;
};

}  // namespace outflank
