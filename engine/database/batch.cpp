#include "engine/database/batch.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include <boost/uuid/name_generator_sha1.hpp>

#include "engine/database/merging.hpp"
#include "engine/database/names.hpp"
#include "engine/database/schema.hpp"
#include "engine/database/sources.hpp"
#include "engine/database/visits.hpp"
#include "engine/game/orientation.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/date.hpp"

namespace outflank {
namespace {

/// The game's `moves_key`, hashed to fit a column.
std::int64_t hashed_moves_key(const Game& game) {
    const boost::uuids::uuid digest =
        boost::uuids::name_generator_sha1(boost::uuids::uuid{})(moves_key(game));
    std::uint64_t bits = 0;
    for (const std::uint8_t byte : digest) bits = std::rotl(bits, 8) ^ byte;
    return as_column(bits);
}

/// A stored record that may be of the same game as a new one.
struct Duplicate {
    std::int64_t id;
    GameColumns columns;
    int year;
    std::optional<int> outcome;
    int gaps;  ///< How many of the two names and the year are complete in only one of the records.
};

/// Two records are the same game if they have the same moves, players and year. A missing name or year
/// matches any.
class DuplicateFinder {
public:
    explicit DuplicateFinder(const sqlite::Connection& database)
        : any_(database, "SELECT 1 FROM games WHERE moves_key = ?"),
          by_moves_(database, query("")),
          by_players_(database, query("AND black IN (SELECT id FROM players WHERE words IN (?3, ?4, '')) "
                                      "AND white IN (SELECT id FROM players WHERE words IN (?5, ?6, ''))")) {}

    /// Returns the stored candidates, the closest match first.
    std::vector<Duplicate> duplicates_of(const GameRow& row) {
        if (!any_.with(row.moves_key).step()) return {};
        const std::string& black = row.columns.black_name;
        const std::string& white = row.columns.white_name;
        const auto is_whole = [](const std::string& name) {
            return !name_key(name).empty() && !may_be_cut(name);
        };
        // Thousands of short games may have the same moves, so the players narrow them down where they can.
        sqlite::Statement& rows =
            is_whole(black) && is_whole(white)
                ? by_players_.with(row.moves_key, row.year, name_key(black), name_key(cut_name(black)),
                                   name_key(white), name_key(cut_name(white)))
                : by_moves_.with(row.moves_key, row.year);
        std::vector<Duplicate> duplicates;
        while (rows.step()) {
            Duplicate duplicate{
                rows.integer(9), GameColumns::in_row(rows), static_cast<int>(rows.integer(10)), {}, 0};
            if (rows.optional_integer(11))
                duplicate.outcome = static_cast<int>(std::clamp<std::int64_t>(rows.integer(11), -1, 1));
            const auto agrees = [&](const std::string& stored, const std::string& name) {
                if (name_key(stored) == name_key(name)) return true;
                ++duplicate.gaps;
                return is_partial_name(stored, name) || is_partial_name(name, stored);
            };
            if (duplicate.year != row.year) ++duplicate.gaps;
            if (agrees(duplicate.columns.black_name, black) && agrees(duplicate.columns.white_name, white))
                duplicates.push_back(std::move(duplicate));
        }
        std::ranges::sort(duplicates, {},
                          [](const Duplicate& duplicate) { return std::pair(duplicate.gaps, duplicate.id); });
        return duplicates;
    }

private:
    static std::string query(std::string_view condition) {
        return fmt::format(
            "SELECT {}, id, year, outcome FROM games INDEXED BY games_by_moves "
            "WHERE moves_key = ?1 AND (?2 = 0 OR year IN (0, ?2)) {}",
            GameColumns::columns(schema_version), condition);
    }

    sqlite::Statement any_;
    sqlite::Statement by_moves_;
    sqlite::Statement by_players_;
};

class BatchWriter {
public:
    BatchWriter(const sqlite::Connection& database, std::optional<std::int64_t> import_number,
                ImportCounts counts)
        : database_(&database),
          import_number_(import_number),
          duplicates_(database),
          sources_(database),
          find_player_(database, "SELECT id FROM players WHERE words = ?"),
          add_player_(database, "INSERT INTO players(words, name) VALUES(?, ?)"),
          drop_player_(database,
                       "DELETE FROM players WHERE words = ? "
                       "AND NOT EXISTS(SELECT 1 FROM games WHERE black = players.id) "
                       "AND NOT EXISTS(SELECT 1 FROM games WHERE white = players.id)"),
          put_game_(database, "REPLACE INTO games VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"),
          add_segment_(database, "INSERT OR IGNORE INTO segments VALUES(?)"),
          last_id_(last_game_id(database)),
          counts_(counts) {}

    void take(const GameRow& row) {
        for (const Duplicate& duplicate : duplicates_.duplicates_of(row)) {
            const bool is_same = duplicate.columns == row.columns;
            if (!is_same && !merge(row, duplicate)) continue;
            if (!import_number_) {
                sources_.move(row.old_id.value(), duplicate.id);
            } else if (is_same) {
                sources_.add_same(duplicate.id, *import_number_);
            } else {
                sources_.add(duplicate.id, *import_number_, row.columns);
            }
            ++counts_.repeated;
            return;
        }
        last_id_ = row.old_id.value_or(last_id_ + 1);
        put(row, last_id_);
        if (import_number_) sources_.add_same(last_id_, *import_number_);
        add_segment_.with(segment_of(last_id_)).step();
        unvisited_[last_id_] = {last_id_, row.year, row.outcome, row.start, row.moves};
        ++counts_.added;
    }

    ImportCounts finish() {
        remove_visits(*database_, outdated_);
        std::vector<VisitedGame> games;
        games.reserve(unvisited_.size());
        for (auto& entry : unvisited_) games.push_back(std::move(entry.second));
        add_visits(*database_, games);
        return counts_;
    }

private:
    /// Merges `row` into the stored record. Returns false if the two must stay separate.
    bool merge(const GameRow& row, const Duplicate& duplicate) {
        const Game stored = duplicate.columns.game(duplicate.id);
        const auto [game, has_conflict] = merged(stored, row.columns.game(row.old_id.value_or(duplicate.id)));
        if (has_conflict && row.old_id) return false;
        if (has_conflict) ++counts_.conflicting;
        const GameRow filled = GameRow::of(game);
        if (filled.columns == GameColumns::of(stored)) return true;
        ++counts_.filled_in;
        sources_.keep_records(duplicate.id);
        put(filled, duplicate.id);
        for (const std::string& name : {duplicate.columns.black_name, duplicate.columns.white_name})
            drop_player_.with(name_key(name)).step();
        if (filled.year == duplicate.year && filled.outcome == duplicate.outcome) return true;
        if (!unvisited_.contains(duplicate.id))
            outdated_.push_back(
                {duplicate.id, duplicate.year, duplicate.outcome, filled.start, filled.moves});
        unvisited_[duplicate.id] = {duplicate.id, filled.year, filled.outcome, filled.start, filled.moves};
        return true;
    }

    void put(const GameRow& row, std::int64_t id) {
        const GameColumns& game = row.columns;
        const ByColour<std::int64_t> players{player_id(game.black_name), player_id(game.white_name)};
        put_game_
            .with(id, row.moves_key, players.black, players.white, row.year, row.outcome,
                  row.start == Position{} ? "" : format_board(row.start), sqlite::Blob{squares_of(row.moves)},
                  game.black_name, game.white_name, game.event, game.place, game.perfect_discs,
                  game.perfect_empties, game.ggf, game.tags, game.pgn_moves)
            .step();
    }

    std::int64_t player_id(const std::string& name) {
        const std::string words = name_key(name);
        if (!find_player_.with(words).step()) {
            add_player_.with(words, name).step();
            find_player_.with(words).step();
        }
        return find_player_.integer(0);
    }

    const sqlite::Connection* database_;
    std::optional<std::int64_t> import_number_;
    DuplicateFinder duplicates_;
    SourceTable sources_;
    sqlite::Statement find_player_;
    sqlite::Statement add_player_;
    sqlite::Statement drop_player_;
    sqlite::Statement put_game_;
    sqlite::Statement add_segment_;
    std::int64_t last_id_;
    ImportCounts counts_;
    std::map<std::int64_t, VisitedGame> unvisited_;  ///< The games whose visits are still to be written.
    std::vector<VisitedGame> outdated_;  ///< The games whose stored visits have an old year or outcome.
};

}  // namespace

GameRow GameRow::of(const Game& game) {
    GameRow row{.columns = GameColumns::of(game),
                .moves_key = hashed_moves_key(game),
                .year = Date(game.info.date).year(),
                .outcome = {},
                .start = game.start(),
                .moves = game.moves()};
    if (const std::optional<double> margin = game.result())
        row.outcome = static_cast<int>(*margin > 0) - static_cast<int>(*margin < 0);
    return row;
}

std::int64_t last_game_id(const sqlite::Connection& database) {
    const std::int64_t id = database.integer("SELECT max(id) FROM games");
    if (id < 0 || id > INT64_MAX / 2) database.fail("the database is damaged");
    return id;
}

ImportCounts write_batch(const sqlite::Connection& database, std::span<const GameRow> rows,
                         std::optional<std::int64_t> import_number, ImportCounts counts) {
    BatchWriter writer(database, import_number, counts);
    for (const GameRow& row : rows) writer.take(row);
    return writer.finish();
}

}  // namespace outflank
