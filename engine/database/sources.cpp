#include "engine/database/sources.hpp"

#include <string>

#include "engine/database/schema.hpp"

namespace outflank {
namespace {

/// Puts the columns of a record in the place of each `{0}`.
std::string with_record_columns(std::string_view sql) {
    return fmt::format(fmt::runtime(sql), GameColumns::columns(schema_version));
}

}  // namespace

SourceTable::SourceTable(const sqlite::Connection& database)
    : add_same_(database, "INSERT INTO sources(game, import) VALUES(?, ?)"),
      add_(database, with_record_columns(
                         "INSERT INTO sources(game, import, {0}) VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")),
      remove_(database, "DELETE FROM sources WHERE game = ? AND import = ?"),
      remove_all_(database, "DELETE FROM sources WHERE game = ?"),
      keep_(database, with_record_columns("UPDATE sources SET ({0}) = (SELECT {0} FROM games WHERE id = ?1) "
                                          "WHERE game = ?1 AND ggf IS NULL")),
      move_(database, "UPDATE sources SET game = ?2 WHERE game = ?1"),
      records_(
          database,
          with_record_columns(
              "SELECT {0}, id FROM sources WHERE game = ?1 AND import != ?2 AND ggf IS NOT NULL UNION ALL "
              "SELECT {0}, source FROM games, (SELECT id AS source FROM sources "
              "WHERE game = ?1 AND import != ?2 AND ggf IS NULL) WHERE id = ?1 ORDER BY 10")) {}

void SourceTable::add_same(std::int64_t game, std::int64_t import_number) {
    add_same_.with(game, import_number).step();
}

void SourceTable::add(std::int64_t game, std::int64_t import_number, const GameColumns& record) {
    add_.with(game, import_number, record.ggf, record.black_name, record.white_name, record.event,
              record.place, record.perfect_discs, record.perfect_empties, record.tags, record.pgn_moves)
        .step();
}

void SourceTable::remove(std::int64_t game, std::int64_t import_number) {
    remove_.with(game, import_number).step();
}

void SourceTable::remove_all(std::int64_t game) {
    remove_all_.with(game).step();
}

void SourceTable::keep_records(std::int64_t game) {
    keep_.with(game).step();
}

void SourceTable::move(std::int64_t from, std::int64_t to) {
    move_.with(from, to).step();
}

std::vector<GameColumns> SourceTable::records_without(std::int64_t game, std::int64_t import_number) {
    std::vector<GameColumns> records;
    for (records_.with(game, import_number); records_.step();)
        records.push_back(GameColumns::in_row(records_));
    return records;
}

}  // namespace outflank
