#include "engine/database/selection.hpp"

#include <algorithm>
#include <map>

#include "engine/base/utf8.hpp"
#include "engine/database/names.hpp"
#include "engine/database/schema.hpp"
#include "engine/records/board_text.hpp"

namespace outflank {
namespace {

using GameIds = std::vector<std::int64_t>;
using sqlite::Statement;

GameIds ids_from(const sqlite::Connection& database, const std::string& query) {
    GameIds ids;
    for (Statement rows(database, query); rows.step();) ids.push_back(rows.integer(0));
    return ids;
}

GameIds games_against(const sqlite::Connection& database, const GameFilter& filter) {
    const std::string opponent = find_player(database, *filter.against).ids;
    if (!filter.player)
        return ids_from(database,
                        fmt::format("SELECT id FROM games WHERE black IN ({0}) OR white IN ({0})", opponent));
    return ids_from(database,
                    fmt::format("SELECT id FROM games WHERE white IN ({0}) AND black IN ({1}) UNION ALL "
                                "SELECT id FROM games WHERE white IN ({1}) AND black IN ({0})",
                                find_player(database, *filter.player).ids, opponent));
}

GameIds games_of_event(const sqlite::Connection& database, std::string_view name) {
    const std::string wanted = name_key(name);
    GameIds exact;
    GameIds partial;
    std::string event;
    GameIds* list = nullptr;
    // The index brings an event's games together, so each name is normalised once. GGF has only a place.
    Statement rows(database, "SELECT id, iif(event = '', place, event) FROM games ORDER BY event, place");
    while (!wanted.empty() && rows.step()) {
        if (rows.bytes(1) != event) {
            event = rows.bytes(1);
            const std::string key = name_key(event);
            list = contains_words(key, wanted) ? &partial : nullptr;
            if (key == wanted) list = &exact;
        }
        if (list != nullptr) list->push_back(rows.integer(0));
    }
    if (exact.empty() && partial.empty()) throw Error("the database has no event {}", excerpt(name));
    return exact.empty() ? partial : exact;
}

GameIds games_of_import(const sqlite::Connection& database, std::int64_t number) {
    GameIds ids = ids_from(
        database, version_of(database) < schema_version
                      ? fmt::format("SELECT id FROM games WHERE {} = {}", number, import_of_older_games)
                      : fmt::format("SELECT game FROM sources WHERE import = {}", number));
    if (ids.empty()) throw Error("the database has no import {}; 'outflank db imports' lists them", number);
    return ids;
}

GameIds numbered_games(const sqlite::Connection& database, const GameIds& numbers) {
    Statement row(database, "SELECT 1 FROM games WHERE id = ?");
    for (const std::int64_t number : numbers) {
        if (!row.with(number).step()) throw Error("the database has no game {}", number);
    }
    return numbers;
}

/// A sorted list of games for each part of the filter that the players' indexes cannot test.
std::vector<GameIds> shortlists(const sqlite::Connection& database, const GameFilter& filter) {
    std::vector<GameIds> lists;
    if (filter.against) lists.push_back(games_against(database, filter));
    if (filter.event) lists.push_back(games_of_event(database, *filter.event));
    if (filter.import_number) lists.push_back(games_of_import(database, *filter.import_number));
    if (!filter.game_numbers.empty()) lists.push_back(numbered_games(database, filter.game_numbers));
    for (GameIds& list : lists) std::ranges::sort(list);
    return lists;
}

}  // namespace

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

bool tests_only_years(const GameFilter& filter) {
    return !filter.player && !filter.against && !filter.event && !filter.import_number &&
           filter.game_numbers.empty();
}

// A player's games are adjacent in two indexes, one for each colour. A game against themselves is in both,
// and is used once.
void for_each_indexed_game(const sqlite::Connection& database, const GameFilter& filter,
                           const std::function<void(const IndexedGame&)>& use) {
    const std::string ids = filter.player ? find_player(database, *filter.player).ids : "";
    const std::vector<GameIds> lists = shortlists(database, filter);
    const auto scan = [&](std::string_view sides, std::string_view condition) {
        Statement rows(
            database,
            fmt::format(
                "SELECT id, year, outcome, start, squares, {} FROM games WHERE year BETWEEN ? AND ? {}",
                sides, condition));
        for (rows.with(filter.years.first, filter.years.last); rows.step();) {
            const std::int64_t id = rows.integer(0);
            const auto has_game = [&](const GameIds& list) { return std::ranges::binary_search(list, id); };
            if (!std::ranges::all_of(lists, has_game)) continue;
            std::string_view start = rows.bytes(3);
            use({id,
                 static_cast<int>(rows.integer(1)),
                 rows.optional_integer(2),
                 start.empty() ? Position{} : take_board(start),
                 std::string(rows.bytes(4)),
                 {rows.integer(5) != 0, rows.integer(6) != 0}});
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

std::vector<std::int64_t> select_games(const sqlite::Connection& database, std::optional<Board> board,
                                       const GameFilter& filter) {
    std::vector<std::int64_t> ids;
    if (board && tests_only_years(filter)) {
        const Board key = canonical(*board);
        Statement rows(
            database,
            "SELECT game FROM segments CROSS JOIN visits USING(segment) CROSS JOIN games ON id = game "
            "WHERE mover = ? AND opponent = ? AND year BETWEEN ? AND ?");
        rows.with(as_column(key.player), as_column(key.opponent), filter.years.first, filter.years.last);
        while (rows.step()) ids.push_back(rows.integer(0));
    } else {
        const PositionFinder finder(board.value_or(start_board));
        for_each_indexed_game(database, filter, [&](const IndexedGame& game) {
            if (!board || finder.in(game)) ids.push_back(game.id);
        });
    }
    std::ranges::sort(ids);
    return ids;
}

}  // namespace outflank
