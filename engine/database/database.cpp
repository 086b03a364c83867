#include "engine/database/database.hpp"

#include <map>
#include <set>

#include "engine/database/game_columns.hpp"
#include "engine/database/move_counter.hpp"
#include "engine/database/schema.hpp"
#include "engine/database/selection.hpp"

namespace outflank {

GameDatabase::GameDatabase(const std::filesystem::path& path, Seconds timeout)
    : database_(open_game_database(path, DatabaseUse::query, timeout)), version_(version_of(database_)) {}

bool GameDatabase::is_old() const {
    return version_ < schema_version;
}

bool GameDatabase::is_empty() const {
    return database_.integer("SELECT EXISTS(SELECT 1 FROM games)") == 0;
}

Continuations GameDatabase::continuations(Board board, const GameFilter& filter) const {
    const sqlite::Transaction one_state(database_, sqlite::Transaction::Kind::read);
    return MoveCounter(database_, filter).at(board);
}

OpeningTree GameDatabase::tree(const Game& root, const GameFilter& filter, const TreeLimits& limits) const {
    const sqlite::Transaction one_state(database_, sqlite::Transaction::Kind::read);
    return grow_tree(MoveCounter(database_, filter), root, filter.colour, limits);
}

std::vector<std::int64_t> GameDatabase::game_ids(std::optional<Board> board, const GameFilter& filter) const {
    const sqlite::Transaction one_state(database_, sqlite::Transaction::Kind::read);
    return select_games(database_, board, filter);
}

std::vector<GameSummary> GameDatabase::summaries(std::span<const std::int64_t> ids) const {
    const sqlite::Transaction one_state(database_, sqlite::Transaction::Kind::read);
    return summarise_games(database_, ids);
}

std::vector<PlayerRecord> GameDatabase::players(std::string_view words, Years years) const {
    const sqlite::Transaction one_state(database_, sqlite::Transaction::Kind::read);
    return list_players(database_, words, years);
}

std::vector<ImportRecord> GameDatabase::imports() const {
    const sqlite::Transaction one_state(database_, sqlite::Transaction::Kind::read);
    return list_imports(database_);
}

Game GameDatabase::game(std::int64_t id) const {
    sqlite::Statement row(database_,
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
