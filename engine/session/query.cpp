#include "engine/session/query.hpp"

#include <algorithm>

#include "engine/base/random.hpp"
#include "engine/base/text.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/transcript.hpp"
#include "engine/search/search_pool.hpp"

namespace outflank {
namespace {

Game only_game_in(std::string_view text) {
    GameReader reader("position", text);
    Game game = reader.next().value();
    if (reader.next()) throw Error("position: the text holds more than one game");
    return game;
}

/// A plain line is read as strictly as `--position` is. A record, and any game to analyse, is read as a file.
Game game_of(const Query& query) {
    const std::string_view text = trim(query.position);
    const bool is_record = text.find_first_of("\r\n") != std::string_view::npos || text.starts_with("(;") ||
                           text.starts_with('{') || text.starts_with('[');
    if (is_record) return only_game_in(text);
    try {
        return at_place("position", [&] { return parse_position(position_part(text)); });
    } catch (const Error&) {
        if (query.operation != Operation::analyze) throw;
        return only_game_in(text);
    }
}

/// The host's own settings are always allowed, so only a rise counts.
template <class Amount>
void check_rise(std::string_view name, Amount asked, Amount given, std::optional<Amount> allowed) {
    if (allowed && asked > std::max(given, *allowed))
        throw Error("{}: {} is more than the {} that is allowed here", name, asked, *allowed);
}

void check_allowed(const PlayerSettings& asked, const PlayerSettings& given, const Allowance& allowance) {
    check_rise("threads", asked.strategy.threads, given.strategy.threads, allowance.threads);
    check_rise("hash", asked.strategy.hash_mebibytes, given.strategy.hash_mebibytes,
               allowance.hash_mebibytes);
    if (!allowance.move_time) return;
    const auto seconds = [](const Limits& limits) { return limits.move_time.value_or(Seconds{0}).count(); };
    check_rise("move-time", seconds(asked.limits), seconds(given.limits),
               std::optional(allowance.move_time->count()));
}

/// A hint has the chance of the first line of `outflank hint`. A move's depends on the position too, or a
/// seeded bot would make the same draw at every turn.
std::uint64_t seed_for(const CheckedQuery& query) {
    const std::uint64_t seed = seed_or_entropy(query.settings.black.seed);
    if (query.operation != Operation::move) return derive_seed(seed, 1);
    const Board board = query.game.position().board;
    return derive_seed(derive_seed(seed, board.player), board.opponent);
}

}  // namespace

bool is_for_queries(const Setting& setting) {
    return setting.scope == Scope::engine && setting.name != "ponder" && setting.name != "imitate" &&
           setting.name != "database";
}

Settings with_changes(Settings settings, const SettingChanges& changes, const FilePolicy& files) {
    std::vector<std::pair<const Setting*, std::string_view>> in_table_order;
    for (const auto& [name, value] : changes) in_table_order.emplace_back(&find_setting(name), value);
    std::ranges::sort(in_table_order);
    for (const auto& [setting, value] : in_table_order) {
        if (!is_for_queries(*setting))
            throw Error("{}: this setting is only for a whole game", setting->name);
        if (setting->names_file(value)) at_place(setting->name, [&] { files.check_may_name_files(); });
        const BookSettings book = settings.black.book;
        apply_setting(settings, std::nullopt, setting->name, value);
        // Turning the book on means the one that the host has read.
        if (setting->name != "book" || setting->names_file(value) || !settings.black.book.is_on) continue;
        settings.black.book = settings.white.book = {.file = book.file, .contents = book.contents};
    }
    return settings;
}

Settings divided_among(Settings settings, int sharers) {
    for (StrategyOptions* own : {&settings.black.strategy, &settings.white.strategy}) {
        own->threads = std::max(1, own->threads / sharers);
        own->hash_mebibytes = std::max(1, own->hash_mebibytes / sharers);
    }
    return settings;
}

Oracle::Oracle(Settings settings, FilePolicy files, Allowance allowance)
    : settings_(files.own_book.empty() ? std::move(settings)
                                       : with_own_book(std::move(settings), files.own_book)),
      files_(std::move(files)),
      allowance_(allowance),
      // With a capacity the pool keeps its tables between queries, and with this one nobody waits.
      pool_(std::make_shared<SearchPool>(SIZE_MAX)) {}

CheckedQuery Oracle::check(const Query& query) const {
    if (query.move_count < 1) throw Error("moves: at least one is needed, not {}", query.move_count);
    Settings settings = with_changes(settings_, query.settings, files_);
    for (const Colour colour : both_colours) check_allowed(settings[colour], settings_[colour], allowance_);
    if (query.operation == Operation::solve)
        settings =
            settings_for_solving(std::move(settings), query.is_wld ? ScoreKind::wld : ScoreKind::exact);
    return {.operation = query.operation,
            .game = game_of(query),
            .move_count = std::min(query.move_count, all_moves),
            .settings = std::move(settings)};
}

Answer Oracle::answer(const CheckedQuery& query, const Watch& watch, const ValueListener& on_value) const {
    const Stopwatch stopwatch;
    Answer found{.game = query.game};
    Session session(query.settings, pool_, {.look_up_games = files_.look_up_games});
    if (query.operation == Operation::legal) {
        session.resume_game(query.game);
        found.legal = session.legal_moves();
        return found;
    }
    session.new_game(query.game, seed_for(query));
    if (query.operation == Operation::analyze) {
        const ValueListener listener = on_value ? on_value : [](std::size_t, double) {};
        found.review = session.review(watch.stop, listener, WhenStopped::hurry).value();
    } else if (query.operation == Operation::move) {
        found.result = session.choose(std::nullopt, watch);
    } else {
        found.result = session.hint(query.move_count, watch);
        found.searcher = session.describe_adviser();
    }
    found.time = stopwatch.elapsed();
    found.was_stopped = watch.stop.stop_requested();
    return found;
}

}  // namespace outflank
