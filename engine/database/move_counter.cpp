#include "engine/database/move_counter.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/database/schema.hpp"
#include "engine/database/selection.hpp"

namespace outflank {
namespace {

using TalliesByMove = std::map<std::int64_t, GameTally>;

TalliesByMove tallies_of_all_players(const sqlite::Connection& database, Board key, Years years) {
    TalliesByMove tallies;
    const auto run = [&](sqlite::Statement& statement) {
        statement.with(as_column(key.player), as_column(key.opponent), years.first, years.last);
    };
    sqlite::Statement summed(database,
                             "SELECT move, sum(games), sum(wins), sum(draws), sum(losses) FROM tallies "
                             "WHERE mover = ? AND opponent = ? AND year BETWEEN ? AND ? GROUP BY move");
    const auto sum = [&](int column) {
        return std::clamp<std::int64_t>(summed.integer(column), 0, UINT32_MAX);
    };
    for (run(summed); summed.step();) tallies[summed.integer(0)] += {sum(1), sum(2), sum(3), sum(4)};

    sqlite::Statement single(
        database,
        "SELECT move, outcome FROM segments CROSS JOIN visits USING(segment) "
        "WHERE mover = ?1 AND opponent = ?2 AND is_tallied = 0 "
        "AND (?3 = 0 AND ?4 = 9999 OR (SELECT year FROM games WHERE id = game) BETWEEN ?3 AND ?4)");
    for (run(single); single.step();) tallies[single.integer(0)] += tally_of(single.optional_integer(1));
    return tallies;
}

/// The legal moves, with f5 first. Of symmetric moves only the first is reported, and f5 is the usual name
/// for the first move.
std::vector<Move> moves_to_name(Board board) {
    if (board.must_pass()) return {Move::pass};
    std::vector<Move> moves;
    for (const Square move : Squares(board.moves())) moves.push_back(move);
    std::stable_partition(moves.begin(), moves.end(), [](Move move) { return move == square_at(5, 4); });
    return moves;
}

}  // namespace

MoveCounter::MoveCounter(const sqlite::Connection& database, const GameFilter& filter)
    : database_(&database),
      years_(filter.years),
      player_(filter.player ? find_player(database, *filter.player).name : ""),
      replays_games_(!tests_only_years(filter)) {
    if (replays_games_)
        for_each_indexed_game(database, filter, [&](const IndexedGame& game) { games_.push_back(game); });
}

Continuations MoveCounter::at(Board board) const {
    const Board key = canonical(board);
    TalliesByMove own = replays_games_ ? TalliesByMove{} : tallies_of_all_players(*database_, key, years_);
    TalliesByMove opponents;
    const PositionFinder finder(board);
    for (const IndexedGame& game : games_) {
        if (const auto seen = finder.in(game))
            (seen->is_by_opponent ? opponents : own)[static_cast<int>(seen->move)] += seen->tally;
    }

    Continuations found{.player = player_};
    for (TalliesByMove* tallies : {&own, &opponents}) {
        for (const auto& entry : *tallies) found.games += entry.second.games;
        for (const Move move : moves_to_name(board)) {
            const auto tally = tallies->extract(static_cast<int>(canonical_move(board, key, move)));
            if (tally && tally.mapped().games > 0)
                found.moves.push_back({move, tally.mapped(), tallies == &opponents});
        }
    }
    std::ranges::stable_sort(found.moves, {}, [](const Continuation& each) {
        return std::pair(each.is_by_opponent, -each.tally.games);
    });
    return found;
}

}  // namespace outflank
