#include "protocol/analysis/analysis_engine.hpp"

#include <algorithm>
#include <cmath>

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

/// Unlike a transcript, a request may not leave out a forced pass, or add a pass to a finished game.
Move legal_move_in(Game game, std::string_view text) {
    const std::optional<Move> move = to_move(trim(text));
    if (!move) throw Error("{} is not a square or a pass", excerpt(text));
    if (game.position().board.is_over()) throw Error("the game is over");
    game.play_as(game.position().mover, {.move = *move});
    return *move;
}

Bitboard squares_to_consider(const Game& game, const std::vector<std::string>& only) {
    if (only.empty()) throw Error("at least one move is needed");
    Bitboard among = 0;
    for (const std::string& text : only) {
        const Move move = legal_move_in(game, text);
        among |= move == Move::pass ? all_squares : bit(move);
    }
    return among;
}

void check_turns(const Game& game, const std::vector<int>& turns) {
    if (turns.empty()) throw Error("turns: at least one move number is needed");
    const int moves = game.move_number() - 1;
    for (const int turn : turns) {
        if (turn < 1 || turn > moves) throw Error("turns: there is no move {}; the game has {}", turn, moves);
    }
}

void check_clock_time(std::string_view name, Seconds time) {
    if (!std::isfinite(time.count()) || time < Seconds{0} || time > longest_request_clock)
        throw Error("clock: {}: {} is not from 0 to {}", name, time.count(), longest_request_clock.count());
}

void check_games_request(const DatabaseAccess& database, const GameFilter& filter) {
    if (filter.colour && !filter.player) throw Error("as: it needs a player");
    if (database.look_up == nullptr) throw Error("games: this library has no game database");
    std::error_code unreachable;
    if (!exists(database.path(), unreachable))
        throw Error("games: there is no game database yet; 'outflank db import' makes one");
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
    AnalysisJob job{.operation = request.operation,
                    .game = game_of(request),
                    .players = std::make_shared<const ByColour<Player>>(players_for(request, settings)),
                    .resources = settings.process,
                    .move_count = std::min(request.move_count, all_moves),
                    .seed = settings.seed(),
                    .turns = request.turns.value_or(std::vector<int>{}),
                    .clock = request.clock,
                    .filter = request.filter};
    if (request.operation == Operation::play) {
        if (request.move.empty()) throw Error("move: play needs the move to make");
        job.move = at_place("play", [&] { return legal_move_in(job.game, request.move); });
    }
    if (request.only)
        job.among = at_place("only", [&] { return squares_to_consider(job.game, *request.only); });
    if (request.turns) check_turns(job.game, *request.turns);
    if (request.clock) {
        check_clock_time("seconds", request.clock->main);
        check_clock_time("increment", request.clock->increment);
    }
    if (request.operation == Operation::games) check_games_request(job.resources.database, job.filter);
    return job;
}

Answer AnalysisEngine::answer(const AnalysisJob& job, const SearchCallbacks& callbacks) const {
    std::list<Searcher> borrowed = borrow(1);
    Answer found = run_job(borrowed.front(), job, callbacks);
    give_back(std::move(borrowed));
    return found;
}

std::vector<Answer> AnalysisEngine::answer_many(const AnalysisRequest& request,
                                                const std::vector<std::string>& positions,
                                                const std::stop_token& stop) const {
    if (request.operation == Operation::play || request.only || request.turns)
        throw Error("a request for many positions cannot name moves or turns");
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
    model.resources = resources_per_job(model.resources, workers, ThreadUse::one_on_each);
    const auto search = [&](std::size_t item, const BatchWorker& worker) {
        AnalysisJob job = model;
        job.game = std::move(answers[item].game);
        answers[item] = worker.run(std::move(job));
    };
    std::size_t finished = 0;
    const auto count_finished = [&](std::size_t item) {
        if (item == finished && !answers[item].was_stopped) ++finished;
    };
    BatchRunner runner(borrow(workers));
    runner.run_in_order(answers.size(), model.resources, search, count_finished, stop);
    give_back(runner.release_searchers());
    answers.erase(answers.begin() + static_cast<std::ptrdiff_t>(finished), answers.end());
    return answers;
}

std::list<Searcher> AnalysisEngine::borrow(std::size_t count) const {
    std::list<Searcher> borrowed;
    const std::scoped_lock lock(*mutex_);
    if (idle_.size() < count) idle_.resize(count);
    borrowed.splice(borrowed.end(), idle_, idle_.begin(),
                    std::next(idle_.begin(), static_cast<std::ptrdiff_t>(count)));
    return borrowed;
}

void AnalysisEngine::give_back(std::list<Searcher> searchers) const {
    const std::scoped_lock lock(*mutex_);
    idle_.splice(idle_.begin(), searchers);
}

}  // namespace outflank
