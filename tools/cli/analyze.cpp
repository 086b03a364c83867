#include <mutex>
#include <utility>

#include "engine/database/players_side.hpp"
#include "engine/query/batch_runner.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/analysis_output.hpp"
#include "tools/cli/database_flags.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/cli/setting_flags.hpp"
#include "tools/cli/subcommands.hpp"

namespace outflank::cli {
namespace {

/// Reviews the games side by side, writes them in their order, and empties the list.
void review_games(std::vector<GameUnderReview>& games, const Settings& settings, BatchRunner& runner,
                  AnalysisOutput& output) {
    double all_plies = 0;
    for (const GameUnderReview& each : games) all_plies += static_cast<double>(each.game.played().size() + 1);
    double plies_done = 0;
    std::size_t next = 0;
    std::mutex mutex;  // Guards the progress line and its counts.
    ProgressLine progress;
    const Stopwatch stopwatch;
    const ValueListener show_progress = [&](std::size_t /*plies*/, ValueForBlack /*value*/) {
        const std::scoped_lock lock(mutex);
        ++plies_done;
        if (progress.is_due()) {
            progress.show(fmt::format("game {} of {}: {}", games[next].number, games.back().number,
                                      describe_progress(plies_done / all_plies, stopwatch.elapsed())));
        }
    };
    const auto players = std::make_shared<const ByColour<Player>>(settings.players);
    const auto review = [&](std::size_t item, const BatchWorker& worker) {
        games[item].review =
            worker.run({Operation::analyze, games[item].game, players}, {.on_value = show_progress}).review;
    };
    const auto write = [&](std::size_t item) {
        const std::scoped_lock lock(mutex);
        progress.clear();
        output.add(games[item]);
        games[item].review = {};
        next = item + 1;
    };
    runner.run_in_order(games.size(), resources_per_job(settings.process, games.size(), ThreadUse::divided),
                        review, write);
    games.clear();
}

/// Checks, before any search, that the output file holds no game that the input lacks and would be lost.
void check_old_games_come_again(const CommandLine& line, const std::string& path, std::optional<int> only) {
    const std::string out = line.text("out").value_or("-");
    if (line.has("force") || !has_contents(out) || !has_contents(path)) return;
    const GameFormat& format = output_format(line);
    GameReplacement replacement(out, format);
    GameReader reader(path, {.division = read_options(line).division});
    for (bool has_ended = false; !has_ended;) {
        try {
            const std::optional<Game> game = reader.next();
            has_ended = !game;
            if (game && (!only || std::cmp_equal(reader.number(), *only)))
                replacement.add(*game, format.write(*game));
        } catch (const Error&) {
            // The analysis will report this game.
        }
    }
    replacement.check_moves();
}

/// The repertoire that a flag gives for `colour`. One in the settings file is for the engine's own moves.
const Repertoire* repertoire_of(const CommandLine& line, const Settings& settings, Colour colour) {
    const bool is_asked_for =
        line.has("repertoire") || line.has(fmt::format("{}.repertoire", to_string(colour)));
    return is_asked_for ? settings.players[colour].practice.repertoire.get() : nullptr;
}

/// The games come from the operand, or without one from the database.
void check_source_of_games(const CommandLine& line) {
    if (line.operands().empty() && !line.has("player"))
        throw UsageError(
            "name a file of games, - for stdin, the moves of a game, or a --player of the database");
    for (const Option& flag : with_filter_flags({})) {
        if (!line.operands().empty() && line.has(flag.name) && flag.name != "player" && flag.name != "as")
            throw UsageError("--{} chooses games of the database, and not of a file", flag.name);
    }
    if (!line.has("player") && (line.has("black.repertoire") || line.has("white.repertoire")))
        throw UsageError("a repertoire for one colour needs --player");
}

}  // namespace

int analyze(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank analyze FILE|MOVES [-o OUT] [OPTIONS]\n       outflank analyze --player NAME "
                  "[OPTIONS]",
         .description = "Rates every move of each game in FILE, or of the game MOVES: its value for its "
                        "player, the best move\n"
                        "with its line, and the discs lost. Without a limit it looks 20 plies ahead. It uses "
                        "every core.",
         .example = "outflank analyze f5d6c3d3c4f4f6f3e6e7 --depth 10 --svg game.svg",
         .options = with_all_setting_flags(
             with_filter_flags(
                 {{"game", "N", "Only this game of the file or the database."},
                  split_option(),
                  {"dealt", "N", "Charge the first N moves to nobody (default: as the record says)."},
                  out_option("Also write the games with their values, as .ggf, .pgn or .sgf."),
                  {"to", "FORMAT", "The format of those games. Without OUT they go to stdout."},
                  {"summary", "", "Print only each player's summary."},
                  {"json", "", "Print a JSON object for each game, or with --summary for each player."},
                  {"svg", "FILE", "Draw each game's numbered board and the graph of its value."},
                  force_option()}),
             Use::analyze | Use::database),
         .most_operands = 1},
        arguments);
    check_source_of_games(line);
    const std::string path = line.operands().empty() ? "" : line.operands().front();
    const GameFilter filter = filter_of(line);
    const std::optional<int> only = line.integer("game", 1, INT32_MAX);
    const std::optional<int> dealt = line.integer("dealt", 0, square_count);
    const Settings settings = with_every_core(user_settings(line, Use::analyze | Use::database));
    const int threads = settings.process.threads;
    const std::optional<Game> typed_game = line.operands().empty() ? std::nullopt : position_operand(path);
    AnalysisOutput output(line, files_read(line, settings, typed_game ? "" : path));
    check_old_games_come_again(line, path, only);
    if (line.text("out").value_or("-") == "-" && line.text("svg").value_or("-") == "-")
        exit_when_output_closes();

    // Games may arrive slowly on stdin, so the first answers must not wait for a large batch to fill.
    const auto batch_size = static_cast<std::size_t>(path == "-" ? threads : 4096);
    BatchRunner runner(threads);
    std::vector<GameUnderReview> batch;
    const auto add = [&](std::size_t number, const Game& game) {
        const ByColour<bool> is_players{is_players_side(game, Colour::black, filter),
                                        is_players_side(game, Colour::white, filter)};
        if ((only && std::cmp_not_equal(number, *only)) || (!is_players.black && !is_players.white)) return;
        batch.push_back({number, game, is_players,
                         repertoire_of(line, settings, is_players.black ? Colour::black : Colour::white)});
        if (dealt) batch.back().game.info.dealt_moves = *dealt;
        if (batch.size() >= batch_size) review_games(batch, settings, runner, output);
    };
    bool all_went_well = true;
    if (typed_game) {
        add(1, *typed_game);
    } else if (line.operands().empty()) {
        const GameDatabase database = open_database(settings.process.database.path());
        for (const std::int64_t id : database.game_ids(std::nullopt, filter))
            add(static_cast<std::size_t>(id), database.game(id));
    } else {
        all_went_well = for_each_game(path, read_options(line), add);
    }
    review_games(batch, settings, runner, output);
    if (filter.player && output.count() == 0) throw Error("no game of {} fits", excerpt(*filter.player));
    if (only && output.count() == 0) throw Error("{}: there is no readable game {}", path, *only);
    output.finish();
    return all_went_well ? 0 : 1;
}

}  // namespace outflank::cli
