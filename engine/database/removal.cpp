#include "engine/database/removal.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "engine/database/importer.hpp"
#include "engine/database/merging.hpp"
#include "engine/database/schema.hpp"
#include "engine/database/selection.hpp"
#include "engine/database/sources.hpp"
#include "engine/database/visits.hpp"

namespace outflank {
namespace {

constexpr std::size_t most_examples = 10;

/// Each list is in ascending order.
struct RemovalPlan {
    std::vector<std::int64_t> removed{};
    std::vector<std::int64_t> reverted{};
    std::vector<std::int64_t> unchanged{};  ///< Games that lose only a source.
};

/// Merges the records of a game as importing them one after another does.
GameColumns merged_records(std::span<const GameColumns> records, std::int64_t id) {
    if (records.empty()) throw Error("game {} of the database is damaged", id);
    GameColumns whole = records.front();
    for (const GameColumns& record : records) {
        if (record == whole) continue;
        const Game stored = whole.game(id);
        GameColumns filled = GameColumns::of(merged(stored, record.game(id)).game);
        if (filled != GameColumns::of(stored)) whole = std::move(filled);
    }
    return whole;
}

RemovalPlan plan_removal(const sqlite::Connection& database, std::optional<Board> board,
                         const GameFilter& filter) {
    std::vector<std::int64_t> ids = select_games(database, board, filter);
    if (!filter.import_number || version_of(database) < schema_version) return {.removed = std::move(ids)};
    RemovalPlan plan;
    SourceTable sources(database);
    sqlite::Statement stored(
        database, fmt::format("SELECT {} FROM games WHERE id = ?", GameColumns::columns(schema_version)));
    for (const std::int64_t id : ids) {
        const std::vector<GameColumns> records = sources.records_without(id, *filter.import_number);
        if (records.empty()) {
            plan.removed.push_back(id);
        } else if (stored.with(id).step() && GameColumns::in_row(stored) == merged_records(records, id)) {
            plan.unchanged.push_back(id);
        } else {
            plan.reverted.push_back(id);
        }
    }
    return plan;
}

/// Calls `use` with so few ids at a time that their games fit in memory.
template <class Use>
void in_batches(std::span<const std::int64_t> ids, Use use) {
    while (!ids.empty()) {
        const std::size_t count = std::min(ids.size(), static_cast<std::size_t>(small_batch));
        use(ids.first(count));
        ids = ids.subspan(count);
    }
}

/// Deletes games and their visits, but not their sources.
void delete_games(const sqlite::Connection& database, std::span<const std::int64_t> ids) {
    sqlite::Statement delete_game(database, "DELETE FROM games WHERE id = ?");
    in_batches(ids, [&](std::span<const std::int64_t> batch) {
        std::vector<VisitedGame> games;
        for_each_indexed_game(
            database, {.game_numbers = {batch.begin(), batch.end()}}, [&](const IndexedGame& game) {
                games.push_back({game.id, game.year, std::nullopt, game.start, game.plies()});
            });
        remove_visits(database, games);
        for (const std::int64_t id : batch) delete_game.with(id).step();
    });
}

void carry_out(const sqlite::Connection& database, const RemovalPlan& plan, std::int64_t import_number) {
    SourceTable sources(database);
    for (const std::int64_t id : plan.removed) sources.remove_all(id);
    for (const std::int64_t id : plan.unchanged) sources.remove(id, import_number);
    for (const std::int64_t id : plan.reverted) {
        sources.remove(id, import_number);
        sources.keep_records(id);
    }
    // All are deleted before any is rebuilt, or a rebuilt game could be merged into one that is about to go.
    delete_games(database, plan.removed);
    delete_games(database, plan.reverted);
    in_batches(plan.reverted, [&](std::span<const std::int64_t> batch) {
        std::vector<GameRow> rows;
        for (const std::int64_t id : batch) {
            const GameColumns record = merged_records(sources.records_without(id, import_number), id);
            GameRow& row = rows.emplace_back(GameRow::of(record.game(id)));
            row.columns = record;
            row.old_id = id;
        }
        write_batch(database, rows, std::nullopt);
    });
}

/// Deletes the imports and players that have no game left. A player whose name is spelt as in no remaining
/// game takes the spelling of their first game.
void drop_what_is_unused(const sqlite::Connection& database) {
    database.run(R"(
        DELETE FROM imports WHERE id NOT IN (SELECT import FROM sources);
        DELETE FROM players WHERE NOT EXISTS(SELECT 1 FROM games WHERE black = players.id)
            AND NOT EXISTS(SELECT 1 FROM games WHERE white = players.id);
        UPDATE players SET name = (SELECT iif(black = players.id, black_name, white_name) FROM games
                                   WHERE black = players.id OR white = players.id ORDER BY id LIMIT 1)
            WHERE NOT EXISTS(SELECT 1 FROM games WHERE black = players.id AND black_name = name)
            AND NOT EXISTS(SELECT 1 FROM games WHERE white = players.id AND white_name = name);
    )");
}

}  // namespace

Removal remove_games(const std::filesystem::path& path, std::optional<Board> board, const GameFilter& filter,
                     RemovalMode mode) {
    using Kind = sqlite::Transaction::Kind;
    // A missing database is refused here, before opening it for writing could make one.
    sqlite::Connection database = open_game_database(path, DatabaseUse::query);
    if (mode == RemovalMode::commit) database = open_for_writing(path);
    sqlite::Transaction transaction(database, mode == RemovalMode::commit ? Kind::write : Kind::read);
    const auto count_games = [&] { return database.integer("SELECT count(*) FROM games"); };

    const RemovalPlan plan = plan_removal(database, board, filter);
    const std::span examples = std::span(plan.removed).first(std::min(plan.removed.size(), most_examples));
    Removal removal{.removed = std::ssize(plan.removed),
                    .examples = summarise_games(database, examples),
                    .kept = std::ssize(plan.reverted) + std::ssize(plan.unchanged),
                    .reverted = std::ssize(plan.reverted),
                    .left = count_games() - std::ssize(plan.removed)};
    if (mode == RemovalMode::preview) return removal;

    carry_out(database, plan, filter.import_number.value_or(0));
    drop_what_is_unused(database);
    // A rebuilt game may have turned out to be a duplicate of another.
    removal.left = count_games();
    transaction.commit();
    empty_log(database);
    return removal;
}

}  // namespace outflank
