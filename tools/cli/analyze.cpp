#include <mutex>
#include <utility>

#include "engine/query/batch_runner.hpp"
#include "protocol/report/review_report.hpp"
#include "protocol/transport/console.hpp"
#include "tools/charts/review_picture.hpp"
#include "tools/cli/game_output.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/cli/setting_flags.hpp"
#include "tools/cli/subcommands.hpp"

namespace outflank::cli {
namespace {

struct NumberedGame {
    std::size_t number;
    Game game;
    GameReview review{};
};

/// Everything that `analyze` writes.
class AnalysisOutput {
public:
    AnalysisOutput(const CommandLine& line, const std::vector<std::filesystem::path>& inputs)
        : as_json_(line.has("json")),
          wants_only_summary_(line.has("summary")),
          svg_(line.text("svg")),
          is_quiet_(svg_ == "-") {
        check_output(svg_.value_or("-"), inputs);
        if (svg_ && !line.has("force")) check_holds_no_data(*svg_, {"<svg"});
        if (!line.has("out") && !line.has("to")) return;
        const std::string out = line.text("out").value_or("-");
        const GameFormat& format = output_format(line);
        if (format.name != "ggf" && format.name != "pgn" && format.extension != ".sgf")
            throw UsageError("the format '{}' has no room for values; use .ggf, .pgn or .sgf", format.name);
        if (svg_ && (out == *svg_ || real_path(out) == real_path(*svg_)))
            throw UsageError("--svg and --out name one file");
        check_output(out, inputs);
        games_.emplace(format, out, replace_of(line));
        is_quiet_ = is_quiet_ || out == "-";
    }

    void add(std::size_t number, const Game& game, const GameReview& review) {
        if (svg_) picture_.add(game, review);
        if (games_) games_->add(annotated(game, review));
        if (games_ && games_->replacement()) games_->replacement()->check_last();
        summary_.add(number, game, review);
        const char* const gap = count_++ > 0 ? "\n" : "";
        if (is_quiet_ || wants_only_summary_) return;
        print_line(as_json_ ? review_as_json(number, game, review)
                            : gap + review_as_text(number, game, review));
    }

    void finish() {
        if (count_ == 0) return;
        if (games_) games_->finish();
        if (svg_) save_output(*svg_, picture_.document());
        if (is_quiet_ || (!wants_only_summary_ && (as_json_ || count_ == 1))) return;
        if (!wants_only_summary_) print_line("");
        if (wants_only_summary_ && !as_json_)
            print_line("searched by " + summary_.players().front().searcher);
        for (const PlayerSummary& player : summary_.players())
            print_line(as_json_ ? summary_as_json(player) : summary_as_text(player));
    }

    [[nodiscard]] std::size_t count() const { return count_; }

private:
    bool as_json_;
    bool wants_only_summary_;
    std::optional<std::string> svg_;
    bool is_quiet_;
    ReviewPicture picture_;
    std::optional<GameOutput> games_;
    ReviewSummary summary_;
    std::size_t count_ = 0;
};

/// Reviews the games side by side, writes them in their order, and empties the list.
void review_games(std::vector<NumberedGame>& games, const Settings& settings, BatchRunner& runner,
                  AnalysisOutput& output) {
    double all_plies = 0;
    for (const NumberedGame& each : games) all_plies += static_cast<double>(each.game.played().size() + 1);
    double plies_done = 0;
    std::size_t next = 0;
    std::mutex mutex;  // Guards the progress line and its counts.
    ProgressLine progress;
    const Stopwatch stopwatch;
    const ValueListener show_progress = [&](std::size_t /*plies*/, double /*value*/) {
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
        output.add(games[item].number, games[item].game, std::exchange(games[item].review, {}));
        next = item + 1;
    };
    runner.run_in_order(games.size(), share_of(settings.process, games.size(), ThreadUse::divided), review,
                        write);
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

}  // namespace

int analyze(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank analyze FILE|MOVES [-o OUT] [OPTIONS]",
         .description = "Rates every move of each game in FILE, or of the game MOVES: its value for its "
                        "player, the best move\n"
                        "with its line, and the discs lost. Without a limit it looks 20 plies ahead. It uses "
                        "every core.",
         .example = "outflank analyze f5d6c3d3c4f4f6f3e6e7 --depth 10 --svg game.svg",
         .options = with_all_setting_flags(
             {{"game", "N", "Only this game of the file."},
              split_option(),
              {"dealt", "N", "Charge the first N moves to nobody (default: as the record says)."},
              out_option("Also write the games with their values, as .ggf, .pgn or .sgf."),
              {"to", "FORMAT", "The format of those games. Without OUT they go to stdout."},
              {"summary", "", "Print only each player's summary."},
              {"json", "", "Print a JSON object for each game, or with --summary for each player."},
              {"svg", "FILE", "Draw each game's numbered board and the graph of its value."},
              force_option()},
             Use::analyze),
         .most_operands = 1},
        arguments);
    if (line.operands().empty())
        throw UsageError("name a file of games, - for stdin, or the moves of a game");
    const std::string& path = line.operands().front();
    const std::optional<int> only = line.integer("game", 1, INT32_MAX);
    const std::optional<int> dealt = line.integer("dealt", 0, square_count);
    const Settings settings = with_every_core(user_settings(line, Use::analyze));
    const int threads = settings.process.threads;
    const std::optional<Game> typed_game = position_operand(path);
    AnalysisOutput output(line, files_read(line, settings, typed_game ? "" : path));
    check_old_games_come_again(line, path, only);
    if (line.text("out").value_or("-") == "-" && line.text("svg").value_or("-") == "-")
        exit_when_output_closes();

    // Games may arrive slowly on stdin, so the first answers must not wait for a large batch to fill.
    const auto batch_size = static_cast<std::size_t>(path == "-" ? threads : 4096);
    BatchRunner runner(threads);
    std::vector<NumberedGame> batch;
    const auto add = [&](std::size_t number, const Game& game) {
        if (only && number != static_cast<std::size_t>(*only)) return;
        batch.push_back({number, game});
        if (dealt) batch.back().game.info.dealt_moves = *dealt;
        if (batch.size() >= batch_size) review_games(batch, settings, runner, output);
    };
    if (typed_game) add(1, *typed_game);
    const bool all_went_well = typed_game || for_each_game(path, read_options(line), add);
    review_games(batch, settings, runner, output);
    if (only && output.count() == 0) throw Error("{}: there is no readable game {}", path, *only);
    output.finish();
    return all_went_well ? 0 : 1;
}

}  // namespace outflank::cli
