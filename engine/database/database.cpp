#include "engine/database/database.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "engine/base/utf8.hpp"
#include "engine/database/game_columns.hpp"
#include "engine/database/names.hpp"
#include "engine/database/schema.hpp"
#include "engine/records/board_text.hpp"

namespace outflank {
namespace {

using sqlite::Statement;

struct KnownPlayer {
    std::string ids;  ///< Numbers with commas between them. Version 1 may have several for one name.
    std::string name;
};

KnownPlayer find_player(const sqlite::Connection& database, std::string_view name) {
    const std::string key = name_key(name);
    const std::vector<std::string_view> wanted = split(key, ' ');
    const bool has_old_keys = version_of(database) == 1;
    Statement exact(database, "SELECT id, name FROM players WHERE words = ? AND words != ''");
    if (!has_old_keys && exact.with(key).step())
        return KnownPlayer{std::to_string(exact.integer(0)), one_line(exact.bytes(1))};

    std::map<std::string, KnownPlayer> found;
    Statement rows(database, "SELECT id, name, words FROM players WHERE instr(words, ?) ORDER BY id");
    for (rows.with(has_old_keys ? "" : wanted.front()); !key.empty() && rows.step();) {
        const std::string words = has_old_keys ? name_key(rows.bytes(1)) : std::string(rows.bytes(2));
        if (!std::ranges::includes(split(words, ' '), wanted)) continue;
        KnownPlayer& player =
            found.try_emplace(words, KnownPlayer{"", one_line(rows.bytes(1))}).first->second;
        player.ids += fmt::format("{}{}", player.ids.empty() ? "" : ",", rows.integer(0));
    }
    if (found.empty()) throw Error("the database has no player {}", excerpt(name));
    if (found.contains(key)) return found.at(key);
    if (found.size() == 1) return found.begin()->second;
    constexpr std::size_t most_listed = 8;
    std::vector<std::string> names;
    for (const auto& [words, player] : found) {
        if (names.size() < most_listed) names.push_back(player.name);
    }
    throw Error("{} fits {} players: {}{}", excerpt(name), found.size(), join(names, "; "),
                found.size() > most_listed ? "; ..." : "");
}

/// The part of a game that the indexes hold, which is enough to replay it.
struct IndexedGame {
    std::int64_t id;
    std::optional<std::int64_t> outcome;
    Position start;
    std::string_view squares;
    ByColour<bool> is_players;  ///< Whether the filter's player had each colour.

    /// The number of moves that lead to a board with `empties` empty squares, if the game gets that far.
    [[nodiscard]] std::optional<std::size_t> moves_until(int empties) const {
        const int moves = start.board.empty_count() - empties;
        return moves >= 0 && moves <= std::ssize(squares) ? std::optional(static_cast<std::size_t>(moves))
                                                          : std::nullopt;
    }

    [[nodiscard]] Move move(std::size_t number) const {
        if (number >= squares.size()) return Move::none;
        return static_cast<Move>(static_cast<unsigned char>(squares[number]) % square_count);
    }

    /// The position after `moves` moves, before any pass.
    [[nodiscard]] Position after(std::size_t moves) const {
        Position position = start;
        for (std::size_t i = 0; i < moves; ++i) {
            if (!contains(position.board.moves(), move(i))) position = position.after(Move::pass);
            if (!contains(position.board.moves(), move(i)))
                throw Error("game {} of the database is damaged", id);
            position = position.after(move(i));
        }
        return position;
    }
};

/// Calls `use` once for each game that passes the filter. A player's games are adjacent in two indexes, one
/// for each colour. A game against themselves is in both, and is used once.
void for_each_indexed_game(const sqlite::Connection& database, const GameFilter& filter,
                           const std::function<void(const IndexedGame&)>& use) {
    const std::string ids = filter.player ? find_player(database, *filter.player).ids : "";
    const auto scan = [&](std::string_view sides, std::string_view condition) {
        Statement rows(
            database,
            fmt::format("SELECT id, outcome, start, squares, {} FROM games WHERE year BETWEEN ? AND ? {}",
                        sides, condition));
        for (rows.with(filter.years.first, filter.years.last); rows.step();) {
            std::string_view start = rows.bytes(2);
            use({rows.integer(0),
                 rows.optional_integer(1),
                 start.empty() ? Position{} : take_board(start),
                 rows.bytes(3),
                 {rows.integer(4) != 0, rows.integer(5) != 0}});
        }
    };
    if (!filter.player) return scan("0, 0", "");
    if (filter.colour == Colour::black) return scan("1, 0", fmt::format("AND black IN ({})", ids));
    if (filter.colour == Colour::white) return scan("0, 1", fmt::format("AND white IN ({})", ids));
    // The index of Black's games has no column for White, so the games against themselves are listed first.
    scan(fmt::format("1, id IN (SELECT id FROM games WHERE white IN ({0}) AND black IN ({0}))", ids),
         fmt::format("AND black IN ({})", ids));
    scan("0, 1", fmt::format("AND white IN ({0}) AND black NOT IN ({0})", ids));
}

/// Finds a position in games by replaying them.
class PositionFinder {
public:
    explicit PositionFinder(Board board) : key_(canonical(board)) {
        std::ranges::transform(symmetries, empties_.begin(),
                               [&](Symmetry turn) { return turn(board.empties()); });
    }

    struct Match {
        Move move;        ///< In the canonical orientation.
        GameTally tally;  ///< From the side of the filter's player.
        bool is_by_opponent;
    };

    [[nodiscard]] std::optional<Match> in(const IndexedGame& game) const {
        const std::optional<std::size_t> moves = game.moves_until(key_.empty_count());
        if (!moves) return std::nullopt;
        // The squares that were played rule out most games, without a disc being flipped.
        Bitboard empties = game.start.board.empties();
        for (std::size_t i = 0; i < *moves; ++i) empties &= ~bit(game.move(i));
        if (std::ranges::find(empties_, empties) == empties_.end()) return std::nullopt;

        Position position = game.after(*moves);
        Move next = game.move(*moves);
        if (position.board.must_pass() && next != Move::none) {
            if (canonical(position.board) == key_) {
                next = Move::pass;
            } else {
                position = position.after(Move::pass);
            }
        }
        if (canonical(position.board) != key_) return std::nullopt;
        std::optional<std::int64_t> outcome = game.outcome;
        const bool is_by_opponent = !game.is_players[position.mover];
        const Colour players_colour = is_by_opponent ? other(position.mover) : position.mover;
        if (outcome && players_colour == Colour::white) outcome = -std::clamp<std::int64_t>(*outcome, -1, 1);
        return Match{canonical_move(position.board, key_, next), tally_of(outcome), is_by_opponent};
    }

private:
    Board key_;
    std::array<Bitboard, symmetries.size()> empties_{};
};

using TalliesByMove = std::map<std::int64_t, GameTally>;

TalliesByMove tallies_of_all_players(const sqlite::Connection& database, Board key, Years years) {
    TalliesByMove tallies;
    const auto run = [&](Statement& statement) {
        statement.with(as_column(key.player), as_column(key.opponent), years.first, years.last);
    };
    Statement summed(database,
                     "SELECT move, sum(games), sum(wins), sum(draws), sum(losses) FROM tallies "
                     "WHERE mover = ? AND opponent = ? AND year BETWEEN ? AND ? GROUP BY move");
    const auto sum = [&](int column) {
        return std::clamp<std::int64_t>(summed.integer(column), 0, UINT32_MAX);
    };
    for (run(summed); summed.step();) tallies[summed.integer(0)] += {sum(1), sum(2), sum(3), sum(4)};

    Statement single(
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

GameDatabase::GameDatabase(const std::filesystem::path& path, Seconds timeout)
    : database_(open_game_database(path, DatabaseUse::query, timeout)), version_(version_of(database_)) {}

bool GameDatabase::is_old() const {
    return version_ < schema_version;
}

Continuations GameDatabase::continuations(Board board, const GameFilter& filter) const {
    const sqlite::Transaction one_state(database_, sqlite::Transaction::Kind::read);
    const Board key = canonical(board);
    Continuations found;
    TalliesByMove own;
    TalliesByMove opponents;
    if (filter.player) {
        found.player = find_player(database_, *filter.player).name;
        const PositionFinder finder(board);
        for_each_indexed_game(database_, filter, [&](const IndexedGame& game) {
            if (const auto seen = finder.in(game))
                (seen->is_by_opponent ? opponents : own)[static_cast<int>(seen->move)] += seen->tally;
        });
    } else {
        own = tallies_of_all_players(database_, key, filter.years);
    }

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

std::vector<std::int64_t> GameDatabase::game_ids(std::optional<Board> board, const GameFilter& filter) const {
    std::vector<std::int64_t> ids;
    if (board && !filter.player) {
        const Board key = canonical(*board);
        Statement rows(
            database_,
            "SELECT game FROM segments CROSS JOIN visits USING(segment) CROSS JOIN games ON id = game "
            "WHERE mover = ? AND opponent = ? AND year BETWEEN ? AND ?");
        rows.with(as_column(key.player), as_column(key.opponent), filter.years.first, filter.years.last);
        while (rows.step()) ids.push_back(rows.integer(0));
    } else {
        const PositionFinder finder(board.value_or(start_board));
        for_each_indexed_game(database_, filter, [&](const IndexedGame& game) {
            if (!board || finder.in(game)) ids.push_back(game.id);
        });
    }
    std::ranges::sort(ids);
    return ids;
}

Game GameDatabase::game(std::int64_t id) const {
    Statement row(database_,
                  fmt::format("SELECT {} FROM games WHERE id = ?", GameColumns::columns(version_)));
    if (!row.with(id).step()) database_.fail(fmt::format("there is no game {}", id));
    return GameColumns::in_row(row).game(id);
}

std::vector<Position> GameDatabase::positions(int empties, const GameFilter& filter) const {
    std::map<std::int64_t, Position> by_game;
    for_each_indexed_game(database_, filter, [&](const IndexedGame& game) {
        const std::optional<std::size_t> moves = game.moves_until(empties);
        if (!moves) return;
        const Position position = game.after(*moves);
        if (!position.board.is_over())
            by_game[game.id] = position.board.must_pass() ? position.after(Move::pass) : position;
    });
    std::set<Board> seen;
    std::vector<Position> positions;
    for (const auto& [id, position] : by_game) {
        if (seen.insert(canonical(position.board)).second) positions.push_back(position);
    }
    return positions;
}

Continuations look_up_games(const std::filesystem::path& path, Board board, const GameFilter& filter,
                            Seconds timeout) {
    return GameDatabase(path, timeout).continuations(board, filter);
}

}  // namespace outflank
