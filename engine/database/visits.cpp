#include "engine/database/visits.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <tuple>
#include <utility>

#include "engine/database/schema.hpp"

namespace outflank {
namespace {

/// A position that this many games of one batch reach is summed up in `tallies`, so that a look-up need not
/// count them.
constexpr std::ptrdiff_t popular_visits = 6;

/// SQLite inserts sorted rows much faster when one statement has many of them.
constexpr std::size_t visits_at_once = 128;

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

void gather_visits(const VisitedGame& game, std::vector<Visit>& visits) {
    Position position = game.start;
    for (std::size_t ply = 0; ply <= game.moves.size(); ++ply) {
        const Move move = ply < game.moves.size() ? game.moves[ply] : Move::none;
        const Board key = canonical(position.board);
        Visit& visit = visits.emplace_back(Visit{.segment = segment_of(game.id),
                                                 .mover = as_column(key.player),
                                                 .opponent = as_column(key.opponent),
                                                 .game = game.id,
                                                 .year = static_cast<std::int16_t>(game.year),
                                                 .move = canonical_move(position.board, key, move),
                                                 .outcome = {}});
        if (game.outcome) visit.outcome = static_cast<std::int8_t>(position.for_black(*game.outcome));
        if (move != Move::none) position = position.after(move);
    }
}

/// Calls `use` with the visits to each position in turn, and returns them all in the order of the table.
template <class Use>
std::vector<Visit> for_each_position(std::span<const VisitedGame> games, Use use) {
    std::vector<Visit> visits;
    visits.reserve(games.size() * square_count);
    for (const VisitedGame& game : games) gather_visits(game, visits);
    std::ranges::sort(visits, {},
                      [](const Visit& v) { return std::tie(v.segment, v.mover, v.opponent, v.game); });
    for (auto first = visits.begin(); first != visits.end();) {
        const auto last = std::find_if(first, visits.end(),
                                       [&](const Visit& v) { return v.position() != first->position(); });
        use(std::span<Visit>(first, last));
        first = last;
    }
    return visits;
}

using TalliesByMoveAndYear = std::map<std::pair<int, int>, GameTally>;

class TallyWriter {
public:
    explicit TallyWriter(const sqlite::Connection& database)
        : add_(database,
               "INSERT INTO tallies VALUES(?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE SET "
               "games = games + ?5, wins = wins + ?6, draws = draws + ?7, losses = losses + ?8"),
          drop_empty_(database, "DELETE FROM tallies WHERE mover = ? AND opponent = ? AND games <= 0") {}

    /// Changes the tallies of the position of `visit`. `sign` is 1 to add, and -1 to subtract.
    void change(const Visit& visit, const TalliesByMoveAndYear& tallies, int sign) {
        for (const auto& [key, tally] : tallies) {
            add_.with(visit.mover, visit.opponent, key.first, key.second, sign * tally.games,
                      sign * tally.wins, sign * tally.draws, sign * tally.losses)
                .step();
        }
        if (sign < 0) drop_empty_.with(visit.mover, visit.opponent).step();
    }

private:
    sqlite::Statement add_;
    sqlite::Statement drop_empty_;
};

void insert_visits(const sqlite::Connection& database, std::span<const Visit> visits) {
    for (const std::size_t rows : {visits_at_once, std::size_t{1}}) {
        sqlite::Statement insertion(database,
                                    "INSERT OR FAIL INTO visits VALUES" +
                                        join(std::vector<std::string>(rows, "(?, ?, ?, ?, ?, ?, ?)"), ","));
        for (; visits.size() >= rows; visits = visits.subspan(rows)) {
            insertion.with();
            for (const Visit& visit : visits.first(rows)) {
                insertion.and_with(visit.segment, visit.mover, visit.opponent, visit.is_tallied ? 1 : 0,
                                   visit.game, static_cast<int>(visit.move),
                                   std::optional<int>(visit.outcome));
            }
            insertion.step();
        }
    }
}

}  // namespace

void add_visits(const sqlite::Connection& database, std::span<const VisitedGame> games) {
    TallyWriter writer(database);
    const auto tally_if_popular = [&](std::span<Visit> visits) {
        if (std::ssize(visits) < popular_visits) return;
        TalliesByMoveAndYear tallies;
        for (Visit& visit : visits) {
            visit.is_tallied = true;
            tallies[{static_cast<int>(visit.move), visit.year}] += tally_of(visit.outcome);
        }
        writer.change(visits.front(), tallies, 1);
    };
    insert_visits(database, for_each_position(games, tally_if_popular));
}

void remove_visits(const sqlite::Connection& database, std::span<const VisitedGame> games) {
    const std::string row =
        " FROM visits WHERE segment = ? AND mover = ? AND opponent = ? AND is_tallied = ? AND game = ?";
    sqlite::Statement find(database, "SELECT move, outcome" + row);
    sqlite::Statement remove(database, "DELETE" + row);
    TallyWriter writer(database);
    for_each_position(games, [&](std::span<const Visit> visits) {
        TalliesByMoveAndYear tallies;
        for (const Visit& visit : visits) {
            const auto run = [&](sqlite::Statement& statement, int is_tallied) {
                return statement.with(visit.segment, visit.mover, visit.opponent, is_tallied, visit.game)
                    .step();
            };
            run(remove, 0);
            if (database.changes() > 0 || !run(find, 1)) continue;
            tallies[{static_cast<int>(find.integer(0)), visit.year}] += tally_of(find.optional_integer(1));
            find.reset();
            run(remove, 1);
        }
        if (!tallies.empty()) writer.change(visits.front(), tallies, -1);
    });
}

}  // namespace outflank
