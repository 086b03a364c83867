#include "engine/database/importer.hpp"

#include <map>
#include <tuple>
#include <utility>

#include <boost/uuid/name_generator_sha1.hpp>

#include "engine/database/schema.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/ggf.hpp"

namespace outflank {
namespace {

using Row = GameImporter::Row;

/// A position that so many games of one batch reach is summed up now, so that no look-up has to count them.
constexpr std::ptrdiff_t popular_visits = 6;

std::string squares_of(const std::vector<Move>& moves, Symmetry turn = {}) {
    std::string squares;
    for (const Move move : moves) {
        if (move != Move::pass) squares += static_cast<char>(turn(move));
    }
    return squares;
}

/// Two records are of one game if they have the same moves, in any orientation, and the same players, day
/// and place. These are what every format with names keeps.
std::string fingerprint_of(const Row& row) {
    const Board key = canonical(row.start.board);
    std::optional<std::string> least;
    for (const Symmetry& turn : symmetries) {
        if (turn(row.start.board) != key) continue;
        std::string squares = squares_of(row.moves, turn);
        if (!least || squares < *least) least = std::move(squares);
    }
    const GameInfo& info = row.info;
    const Date date(info.date);
    const std::string text = fmt::format(
        "{}\n{}\n{}\n{}\n{} {}\n{}", name_key(info.names.black), name_key(info.names.white),
        date.parts.empty() ? info.date : join(date.parts, "-"),
        name_key(info.place.empty() ? info.event : info.place), key.player, key.opponent, least.value());
    const boost::uuids::uuid digest = boost::uuids::name_generator_sha1(boost::uuids::uuid{})(text);
    return {digest.begin(), digest.end()};
}

/// Where a date does not start with its year, as in `Thu Nov 4 1999` or `04/11/1999`, it ends with it.
int year_in(std::string_view text) {
    const Date date(text);
    const std::string_view last = text.substr(text.find_last_not_of("0123456789") + 1);
    if (date.parts.empty() && last.size() != 4) return 0;
    return static_cast<int>(to_integer(date.parts.empty() ? last : date.parts.front()).value_or(0));
}

struct Visit {
    std::int64_t segment;
    std::int64_t mover;
    std::int64_t opponent;
    std::int64_t game;
    std::int16_t year;
    Move move;
    std::optional<std::int8_t> outcome;

    [[nodiscard]] auto position() const { return std::tie(segment, mover, opponent); }
};

void gather_visits(const Row& row, std::int64_t game, std::vector<Visit>& visits) {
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

/// The statements of one batch.
class BatchWriter {
public:
    explicit BatchWriter(const sqlite::Connection& database)
        : find_player_(database, "SELECT id FROM players WHERE words = ?"),
          add_player_(database, "INSERT INTO players(words, name) VALUES(?, ?)"),
          find_game_(database, "SELECT 1 FROM games WHERE fingerprint = ?"),
          add_game_(database, "INSERT INTO games VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"),
          add_segment_(database, "INSERT OR IGNORE INTO segments VALUES(?)"),
          add_visit_(database, "INSERT OR FAIL INTO visits VALUES(?, ?, ?, ?, ?, ?, ?)"),
          add_tally_(database,
                     "INSERT INTO tallies VALUES(?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE SET "
                     "games = games + ?5, wins = wins + ?6, draws = draws + ?7, losses = losses + ?8") {}

    /// Returns false if the game is there already.
    bool add_game(const Row& row, std::int64_t id) {
        if (find_game_.with(sqlite::Blob{row.fingerprint}).step()) return false;
        const GameInfo& info = row.info;
        const std::optional<PerfectResult>& perfect = info.perfect_result;
        const ByColour<std::int64_t> players{player_id(info.names.black), player_id(info.names.white)};
        add_game_
            .with(id, sqlite::Blob{row.fingerprint}, players.black, players.white, row.year, row.outcome,
                  row.start == Position{} ? "" : format_board(row.start), sqlite::Blob{squares_of(row.moves)},
                  info.names.black, info.names.white, info.event, info.place,
                  perfect ? std::optional(perfect->black_discs) : std::nullopt,
                  perfect ? std::optional(perfect->empties) : std::nullopt, row.ggf)
            .step();
        add_segment_.with(segment_of(id)).step();
        return true;
    }

    /// They are all to one position.
    void add_visits(std::span<const Visit> visits) {
        const bool is_popular = std::ssize(visits) >= popular_visits;
        std::map<std::pair<Move, int>, GameTally> tallies;
        for (const Visit& visit : visits) {
            add_visit_
                .with(visit.segment, visit.mover, visit.opponent, is_popular ? 1 : 0, visit.game,
                      static_cast<int>(visit.move), std::optional<int>(visit.outcome))
                .step();
            if (is_popular) tallies[{visit.move, visit.year}] += tally_of(visit.outcome);
        }
        for (const auto& [when, tally] : tallies) {
            add_tally_
                .with(visits.front().mover, visits.front().opponent, static_cast<int>(when.first),
                      when.second, tally.games, tally.wins, tally.draws, tally.losses)
                .step();
        }
    }

private:
    std::int64_t player_id(const std::string& name) {
        const std::string words = name_key(name);
        if (!find_player_.with(words).step()) {
            add_player_.with(words, name).step();
            find_player_.with(words).step();
        }
        return find_player_.integer(0);
    }

    sqlite::Statement find_player_;
    sqlite::Statement add_player_;
    sqlite::Statement find_game_;
    sqlite::Statement add_game_;
    sqlite::Statement add_segment_;
    sqlite::Statement add_visit_;
    sqlite::Statement add_tally_;
};

std::int64_t last_game_id(const sqlite::Connection& database) {
    const std::int64_t id = database.integer("SELECT max(id) FROM games");
    if (id < 0 || id > INT64_MAX / 2) database.fail("the database is damaged");
    return id;
}

/// Returns how many of the games were new.
std::int64_t write_batch(const sqlite::Connection& database, const std::vector<Row>& rows) {
    BatchWriter writer(database);
    const std::int64_t last_id = last_game_id(database);
    std::int64_t id = last_id;
    std::vector<Visit> visits;
    visits.reserve(rows.size() * square_count);
    for (const Row& row : rows) {
        if (writer.add_game(row, id + 1)) gather_visits(row, ++id, visits);
    }
    std::ranges::sort(visits, {},
                      [](const Visit& v) { return std::tie(v.segment, v.mover, v.opponent, v.game); });
    for (auto first = visits.begin(); first != visits.end();) {
        const auto last = std::find_if(first, visits.end(),
                                       [&](const Visit& v) { return v.position() != first->position(); });
        writer.add_visits({std::exchange(first, last), last});
    }
    return id - last_id;
}

}  // namespace

GameImporter::GameImporter(const std::filesystem::path& path)
    : database_(open_game_database(path, DatabaseUse::import)), games_at_start_(last_game_id(database_)) {
    // This is in KiB, and holds the indexes that a batch touches all over.
    database_.run("PRAGMA cache_size = -131072");
}

void GameImporter::add(const Game& game) {
    Row row{.fingerprint = {},
            .info = game.info,
            .year = year_in(game.info.date),
            .outcome = {},
            .start = game.start(),
            .moves = {},
            .ggf = write_ggf(game)};
    if (const std::optional<double> margin = game.result())
        row.outcome = static_cast<int>(*margin > 0) - static_cast<int>(*margin < 0);
    for (const Ply& ply : game.plies()) row.moves.push_back(ply.move);
    row.fingerprint = fingerprint_of(row);
    waiting_.push_back(std::move(row));
    if (std::ssize(waiting_) >= batch_size(games_at_start_ + added_ + 1)) flush();
}

void GameImporter::flush() {
    const std::vector<Row> rows = std::exchange(waiting_, {});
    if (rows.empty()) return;
    sqlite::Transaction transaction(database_, sqlite::Transaction::Kind::write);
    const std::int64_t added = write_batch(database_, rows);
    transaction.commit();
    added_ += added;
    repeated_ += std::ssize(rows) - added;
}

std::int64_t GameImporter::games_in_database() const {
    return database_.integer("SELECT count(*) FROM games");
}

}  // namespace outflank
