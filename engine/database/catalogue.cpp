#include "engine/database/catalogue.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "engine/base/utf8.hpp"
#include "engine/book/opening_names.hpp"
#include "engine/database/names.hpp"
#include "engine/database/schema.hpp"
#include "engine/records/ggf.hpp"

namespace outflank {
namespace {

void count_game(PlayerRecord& player, int year, const GameTally& tally) {
    player.tally += tally;
    if (year == 0) return;
    const Years known = player.years.value_or(Years{year, year});
    player.years = Years{std::min(known.first, year), std::max(known.last, year)};
}

}  // namespace

std::vector<GameSummary> summarise_games(const sqlite::Connection& database,
                                         std::span<const std::int64_t> ids) {
    // The place stands in for a missing event. In a match file, it goes on with a long record of the job.
    sqlite::Statement row(database, R"(
        SELECT year, CASE WHEN event != '' THEN event
                          WHEN place GLOB 'Outflank match *' THEN 'Outflank match' ELSE place END,
               black_name, white_name, ggf FROM games WHERE id = ?)");
    std::vector<GameSummary> summaries;
    for (const std::int64_t id : ids) {
        if (!row.with(id).step()) continue;
        GameSummary summary{.id = id,
                            .year = static_cast<int>(row.integer(0)),
                            .event = one_line(row.bytes(1)),
                            .names = {one_line(row.bytes(2)), one_line(row.bytes(3))}};
        try {
            const Game game = parse_ggf(row.bytes(4));
            summary.result = game.result();
            summary.ending = game.info.ending;
            summary.opening = opening_name(game).value_or("");
        } catch (const Error&) {
            summary.is_damaged = true;
        }
        summaries.push_back(std::move(summary));
    }
    return summaries;
}

std::vector<PlayerRecord> list_players(const sqlite::Connection& database, std::string_view words,
                                       Years years) {
    const std::string wanted = name_key(words);
    if (wanted.empty() && !trim(words).empty()) return {};
    const bool has_old_keys = version_of(database) == 1;
    std::map<std::string, PlayerRecord> by_key;
    std::unordered_map<std::int64_t, PlayerRecord*> by_id;
    for (sqlite::Statement rows(database, "SELECT id, name, words FROM players ORDER BY id"); rows.step();) {
        const std::string key = has_old_keys ? name_key(rows.bytes(1)) : std::string(rows.bytes(2));
        if (key.empty() || !contains_words(key, wanted)) continue;
        by_id[rows.integer(0)] =
            &by_key.try_emplace(key, PlayerRecord{one_line(rows.bytes(1))}).first->second;
    }
    const auto player_of = [&](std::int64_t id) {
        const auto found = by_id.find(id);
        return found == by_id.end() ? nullptr : found->second;
    };

    // The index of White's games has all these columns, and is a tenth of the size of the table.
    sqlite::Statement games(database,
                            "SELECT black, white, year, outcome FROM games WHERE year BETWEEN ? AND ?");
    for (games.with(years.first, years.last); games.step();) {
        PlayerRecord* const black = player_of(games.integer(0));
        PlayerRecord* const white = player_of(games.integer(1));
        const int year = static_cast<int>(games.integer(2));
        const GameTally tally = tally_of(games.optional_integer(3));
        if (black != nullptr) count_game(*black, year, tally);
        if (white != nullptr && white != black) count_game(*white, year, tally.for_other_side());
    }

    std::vector<PlayerRecord> players;
    for (auto& entry : by_key) {
        if (entry.second.tally.games > 0) players.push_back(std::move(entry.second));
    }
    std::ranges::sort(players, [](const PlayerRecord& a, const PlayerRecord& b) {
        return std::tie(b.tally.games, a.name) < std::tie(a.tally.games, b.name);
    });
    return players;
}

std::vector<ImportRecord> list_imports(const sqlite::Connection& database) {
    if (version_of(database) < schema_version) {
        const std::int64_t games = database.integer("SELECT count(*) FROM games");
        if (games == 0) return {};
        return {{import_of_older_games, "", {}, games, games}};
    }
    sqlite::Statement rows(
        database,
        "SELECT id, strftime('%Y-%m-%d %H:%M', time, 'unixepoch', 'localtime'), files, games, unique_games "
        "FROM imports JOIN (SELECT import, count(*) AS games, sum(NOT EXISTS(SELECT 1 FROM sources AS other "
        "WHERE other.game = own.game AND other.import != own.import)) AS unique_games "
        "FROM (SELECT DISTINCT game, import FROM sources) AS own GROUP BY import) ON import = id ORDER BY "
        "id");
    std::vector<ImportRecord> imports;
    while (rows.step()) {
        std::vector<std::string> files;
        for (const std::string_view file : split(rows.bytes(2), '\n')) {
            if (!file.empty()) files.push_back(one_line(file));
        }
        imports.push_back(
            {rows.integer(0), one_line(rows.bytes(1)), files, rows.integer(3), rows.integer(4)});
    }
    return imports;
}

}  // namespace outflank
