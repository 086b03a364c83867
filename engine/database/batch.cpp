#include "engine/database/batch.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>
#include <utility>

#include <boost/uuid/name_generator_sha1.hpp>

#include "engine/database/merging.hpp"
#include "engine/database/names.hpp"
#include "engine/database/schema.hpp"
#include "engine/game/orientation.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/date.hpp"

namespace outflank {
namespace {

/// A position that this many games of one batch reach is summed up in `tallies`, so that a look-up need not
/// count them.
constexpr std::ptrdiff_t popular_visits = 6;

/// The game's `moves_key`, hashed to fit a column.
std::int64_t hashed_moves_key(const Game& game) {
    const boost::uuids::uuid digest =
        boost::uuids::name_generator_sha1(boost::uuids::uuid{})(moves_key(game));
    std::uint64_t bits = 0;
    for (const std::uint8_t byte : digest) bits = std::rotl(bits, 8) ^ byte;
    return as_column(bits);
}

struct Visit {
    std::int64_t segment;
    std::int64_t mover;
    std::int64_t opponent;
    std::int64_t game;
    std::int16_t year;
    Move move;
    std::optional<std::int8_t> outcome;
    bool is_tallied = false;

    [[nodiscard]] auto position() const { return std::tie(segment, mover, opponent); }
};

void gather_visits(const GameRow& row, std::int64_t game, std::vector<Visit>& visits) {
    Position position = row.start;
    for (std::size_t ply = 0; ply <= row.moves.size(); ++ply) {
        const Move move = ply < row.moves.size() ? row.moves[ply] : Move::none;
        const Board key = canonical(position.board);
        Visit& visit = visits.emplace_back(Visit{.segment = segment_of(game),
                                                 .mover = as_column(key.player),
                                                 .opponent = as_column(key.opponent),
                                                 .game = game,
                                                 .year = static_cast<std::int16_t>(row.year),
                                                 .move = canonical_move(position.board, key, move),
                                                 .outcome = {}});
        if (row.outcome) visit.outcome = static_cast<std::int8_t>(position.for_black(*row.outcome));
        if (move != Move::none) position = position.after(move);
    }
}

/// Keeps `visits` and `tallies` in step with the games.
class VisitWriter {
public:
    explicit VisitWriter(const sqlite::Connection& database)
        : add_one_(database, insertion(1)),
          add_many_(database, insertion(rows_at_once)),
          remove_visit_(database,
                        "DELETE FROM visits WHERE segment = ? AND mover = ? AND opponent = ? "
                        "AND is_tallied IN (0, 1) AND game = ? RETURNING is_tallied"),
          add_tally_(database,
                     "INSERT INTO tallies VALUES(?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE SET "
                     "games = games + ?5, wins = wins + ?6, draws = draws + ?7, losses = losses + ?8") {}

    void add_games(const std::map<std::int64_t, const GameRow*>& games) {
        std::vector<Visit> visits;
        visits.reserve(games.size() * square_count);
        for (const auto& [id, row] : games) gather_visits(*row, id, visits);
        std::ranges::sort(visits, {},
                          [](const Visit& v) { return std::tie(v.segment, v.mover, v.opponent, v.game); });
        for (auto first = visits.begin(); first != visits.end();) {
            const auto last = std::find_if(first, visits.end(),
                                           [&](const Visit& v) { return v.position() != first->position(); });
            if (last - first >= popular_visits) add_tallies({first, last});
            first = last;
        }
        insert(visits);
    }

    void remove_game(const GameRow& row, std::int64_t id) {
        std::vector<Visit> visits;
        gather_visits(row, id, visits);
        for (const Visit& visit : visits) {
            const bool was_tallied =
                remove_visit_.with(visit.segment, visit.mover, visit.opponent, id).step() &&
                remove_visit_.integer(0) != 0;
            remove_visit_.reset();
            if (!was_tallied) continue;
            const GameTally tally = tally_of(visit.outcome);
            add_tally_
                .with(visit.mover, visit.opponent, static_cast<int>(visit.move), row.year, -tally.games,
                      -tally.wins, -tally.draws, -tally.losses)
                .step();
        }
    }

private:
    /// SQLite inserts sorted rows much faster when one statement has many of them.
    static constexpr std::size_t rows_at_once = 128;

    static std::string insertion(std::size_t rows) {
        return "INSERT OR FAIL INTO visits VALUES" +
               join(std::vector<std::string>(rows, "(?, ?, ?, ?, ?, ?, ?)"), ",");
    }

    void insert(std::span<const Visit> visits) {
        while (!visits.empty()) {
            const std::size_t rows = visits.size() >= rows_at_once ? rows_at_once : 1;
            sqlite::Statement& statement = (rows == 1 ? add_one_ : add_many_).with();
            for (const Visit& visit : visits.first(rows)) {
                statement.and_with(visit.segment, visit.mover, visit.opponent, visit.is_tallied ? 1 : 0,
                                   visit.game, static_cast<int>(visit.move),
                                   std::optional<int>(visit.outcome));
            }
            statement.step();
            visits = visits.subspan(rows);
        }
    }

    /// Adds the visits, which must all be to one position, to `tallies`.
    void add_tallies(std::span<Visit> visits) {
        std::map<std::pair<Move, int>, GameTally> tallies;
        for (Visit& visit : visits) {
            visit.is_tallied = true;
            tallies[{visit.move, visit.year}] += tally_of(visit.outcome);
        }
        for (const auto& [when, tally] : tallies) {
            add_tally_
                .with(visits.front().mover, visits.front().opponent, static_cast<int>(when.first),
                      when.second, tally.games, tally.wins, tally.draws, tally.losses)
                .step();
        }
    }

    sqlite::Statement add_one_;
    sqlite::Statement add_many_;
    sqlite::Statement remove_visit_;
    sqlite::Statement add_tally_;
};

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
    BatchWriter(const sqlite::Connection& database, ImportCounts counts)
        : duplicates_(database),
          visits_(database),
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

    /// The row may be changed, and must last until `finish`.
    void take(GameRow& row) {
        for (const Duplicate& duplicate : duplicates_.duplicates_of(row)) {
            if (duplicate.columns != row.columns && !merge(row, duplicate)) continue;
            ++counts_.repeated;
            return;
        }
        last_id_ = row.old_id.value_or(last_id_ + 1);
        put(row, last_id_);
        add_segment_.with(segment_of(last_id_)).step();
        unvisited_[last_id_] = &row;
        ++counts_.added;
    }

    ImportCounts finish() {
        visits_.add_games(unvisited_);
        return counts_;
    }

private:
    /// Merges `row` into the stored record. Returns false if the two must stay separate.
    bool merge(GameRow& row, const Duplicate& duplicate) {
        const Game stored = duplicate.columns.game(duplicate.id);
        const auto [game, has_conflict] = merged(stored, row.columns.game(row.old_id.value_or(duplicate.id)));
        if (has_conflict && row.old_id) return false;
        if (has_conflict) ++counts_.conflicting;
        row = GameRow::of(game);
        if (row.columns == GameColumns::of(stored)) return true;
        ++counts_.filled_in;
        put(row, duplicate.id);
        for (const std::string& name : {duplicate.columns.black_name, duplicate.columns.white_name})
            drop_player_.with(name_key(name)).step();
        if (row.year == duplicate.year && row.outcome == duplicate.outcome) return true;
        if (!unvisited_.contains(duplicate.id)) {
            GameRow before = row;
            before.year = duplicate.year;
            before.outcome = duplicate.outcome;
            visits_.remove_game(before, duplicate.id);
        }
        unvisited_[duplicate.id] = &row;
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

    DuplicateFinder duplicates_;
    VisitWriter visits_;
    sqlite::Statement find_player_;
    sqlite::Statement add_player_;
    sqlite::Statement drop_player_;
    sqlite::Statement put_game_;
    sqlite::Statement add_segment_;
    std::int64_t last_id_;
    ImportCounts counts_;
    std::map<std::int64_t, const GameRow*> unvisited_;  ///< The games whose visits are still to be written.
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

ImportCounts write_batch(const sqlite::Connection& database, std::vector<GameRow> rows, ImportCounts counts) {
    BatchWriter writer(database, counts);
    for (GameRow& row : rows) writer.take(row);
    return writer.finish();
}

}  // namespace outflank
