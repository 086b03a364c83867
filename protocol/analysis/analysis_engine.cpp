#include "protocol/analysis/analysis_engine.hpp"

#include <algorithm>

#include "engine/base/parallel.hpp"
#include "engine/base/text.hpp"
#include "engine/player/roles.hpp"
#include "engine/query/batch_runner.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

Game only_game_in(std::string_view text) {
    GameReader reader("position", text);
    Game game = reader.next().value();
    if (reader.next()) throw Error("position: the text holds more than one game");
    return game;
}

/// A plain line is read as strictly as `--position` is. A record, and any game to analyse, is read as a file.
Game game_of(const AnalysisRequest& request) {
    const std::string_view text = trim(request.position);
    const bool is_record = text.find_first_of("\r\n") != std::string_view::npos || text.starts_with("(;") ||
                           text.starts_with('{') || text.starts_with('[');
    if (is_record) return only_game_in(text);
    try {
        return at_place("position", [&] { return parse_position(position_part(text)); });
    } catch (const Error&) {
        if (request.operation != Operation::analyze) throw;
        return only_game_in(text);
    }
}

/// The host's own settings are always allowed, so only a rise counts.
template <class Amount>
void check_rise(std::string_view name, Amount asked, Amount given, std::optional<Amount> allowed) {
    if (allowed && asked > std::max(given, *allowed))
        throw Error("{}: {} is more than the {} that is allowed here", name, asked, *allowed);
}

void check_allowed(const Settings& asked, const Settings& given, const Allowance& allowance) {
    check_rise("threads", asked.process.threads, given.process.threads, allowance.threads);
    check_rise("hash", asked.process.hash_mebibytes, given.process.hash_mebibytes, allowance.hash_mebibytes);
    if (!allowance.move_time) return;
    const auto seconds = [](const Player& player) {
        return player.limits.move_time.value_or(Seconds{0}).count();
    };
    for (const Colour colour : both_colours) {
        check_rise("move-time", seconds(asked.players[colour]), seconds(given.players[colour]),
                   std::optional(allowance.move_time->count()));
    }
}

ByColour<Player> players_for(const AnalysisRequest& request, const Settings& settings) {
    if (request.operation == Operation::move) return settings.players;
    ByColour<Player> players = advisers(settings);
    if (request.operation != Operation::solve) return players;
    const ScoreKind kind = request.is_wld ? ScoreKind::wld : ScoreKind::exact;
    return {as_solver(players.black, kind), as_solver(players.white, kind)};
}

}  // namespace

Settings with_changes(Settings settings, const SettingChanges& changes, const FilePolicy& files) {
    std::vector<std::pair<const Setting*, std::string_view>> in_table_order;
    for (const auto& [name, value] : changes) in_table_order.emplace_back(&find_setting(name), value);
    std::ranges::sort(in_table_order);
    const ByColour<BookSettings> hosts_books{settings.players.black.book, settings.players.white.book};
    for (const auto& [setting, value] : in_table_order) {
        if (!overlap(setting->uses, Use::request))
            throw Error("{}: this setting is only for a whole game", setting->name);
        if (setting->names_file(value)) at_place(setting->name, [&] { files.check_may_name_files(); });
        apply_setting(settings, std::nullopt, setting->name, value);
    }
    // Turning the book on means the book that the host has read.
    for (const Colour colour : both_colours) {
        BookSettings& book = settings.players[colour].book;
        if (book.file.empty())
            book = {.is_on = book.is_on,
                    .file = hosts_books[colour].file,
                    .contents = hosts_books[colour].contents};
    }
    return settings;
}

AnalysisEngine::AnalysisEngine(Settings settings, FilePolicy files, Allowance allowance)
    : settings_(files.own_book.empty() ? std::move(settings)
                                       : with_own_book(std::move(settings), files.own_book)),
      files_(std::move(files)),
      allowance_(allowance) {}

AnalysisJob AnalysisEngine::check(const AnalysisRequest& request) const {
    if (request.move_count < 1) throw Error("moves: at least one is needed, not {}", request.move_count);
    const Settings settings = with_changes(settings_, request.settings, files_);
    check_allowed(settings, settings_, allowance_);
    return {.operation = request.operation,
            .game = game_of(request),
            .players = std::make_shared<const ByColour<Player>>(players_for(request, settings)),
            .resources = settings.process,
            .move_count = std::min(request.move_count, all_moves),
            .seed = settings.seed()};
}

Answer AnalysisEngine::answer(const AnalysisJob& job, const SearchCallbacks& callbacks) const {
    std::list<Searcher> borrowed;
    std::unique_lock lock(*mutex_);
    if (idle_.empty()) idle_.emplace_back();
    borrowed.splice(borrowed.begin(), idle_, idle_.begin());
    lock.unlock();
    Answer found = run_job(borrowed.front(), job, callbacks);
    lock.lock();
    idle_.splice(idle_.begin(), borrowed);
    return found;
}

std::vector<Answer> AnalysisEngine::answer_many(const AnalysisRequest& request,
                                                const std::vector<std::string>& positions,
                                                const std::stop_token& stop) const {
    // The settings are applied once, because they may name large files.
    AnalysisJob model = check(request);
    std::vector<Answer> answers;
    for (const std::string& position : positions) {
        if (stop.stop_requested()) return {};
        answers.push_back({at_place(fmt::format("positions[{}]", answers.size()),
                                    [&] { return game_of({.position = position}); })});
    }
    const auto workers =
        std::min(answers.size(), static_cast<std::size_t>(std::min(model.resources.threads, core_count())));
    model.resources = share_of(model.resources, workers, ThreadUse::one_on_each);
    // The runner lasts only for this call, so the jobs use the engine's tables, which last longer.
    const auto search = [&](std::size_t item, const BatchWorker& worker) {
        AnalysisJob job = model;
        job.game = std::move(answers[item].game);
        answers[item] = answer(job, {.stop = worker.stop});
    };
    std::size_t finished = 0;
    const auto count_finished = [&](std::size_t item) {
        if (item == finished && !answers[item].was_stopped) ++finished;
    };
    BatchRunner runner(static_cast<int>(workers));
    runner.run_in_order(answers.size(), model.resources, search, count_finished, stop);
    answers.erase(answers.begin() + static_cast<std::ptrdiff_t>(finished), answers.end());
    return answers;
}

}  // namespace outflank
