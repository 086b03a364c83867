#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "engine/base/parallel.hpp"
#include "engine/platform/files.hpp"
#include "engine/player/practice.hpp"
#include "engine/strategy/registry.hpp"
#include "protocol/transport/console.hpp"
#include "protocol/transport/interrupt.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/cli/setting_flags.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/match/match_console.hpp"
#include "tools/match/match_report.hpp"
#include "tools/match/merge.hpp"
#include "tools/match/player_files.hpp"
#include "tools/match/tournament.hpp"

namespace outflank::cli {
namespace {

constexpr int most_games = 1'000'000'000;
constexpr int default_sprt_games = 100'000;

Syntax match_syntax() {
    return {
        .usage = "outflank match PLAYER PLAYER... [OPTIONS]\n       outflank match --merge FILE...",
        .description =
            "Referees games between every two players. A player is a strategy (sirius), settings joined by\n"
            "commas (strategy=ab-diff,depth=3,name=A,clock=60), or an outside engine\n"
            "(command=./ntest x,dir=PATH,protocol=nboard,depth=12,init=LINE) that speaks gtp, nboard,\n"
            "xboard or cassio. A setting that is given as a flag holds for every player that does not\n"
            "set it.",
        .example = "outflank match master,depth=2 sirius --games 100",
        .options = with_setting_flags(
            {{.name = "player",
              .value = "P",
              .help = "A player, as an option. These come before the players that are operands.",
              .repeats = true,
              .choices = strategy_names},
             {"games", "N", "Games for each pairing (default 100)."},
             {"gauntlet", "", "Pair only the first player with each of the others."},
             split_option(),
             {"openings", "SOURCE",
              "balanced (the default), random:PLIES, a file, or none. Each is played with both colours."},
             {"opening-moves", "N", "Play only the first N moves of each opening."},
             {"shuffle", "", "Take the openings in an order that comes from the seed."},
             {"clock", "SECONDS[+INC]", "Each side's time for a game, and its increment."},
             {"cpu-clock", "", "Charge each move its CPU time, for a busy machine."},
             {"margin", "SECONDS",
              "How far an outside engine may overrun its clock in a game (default 0.1)."},
             {"solve-empties", "N", "From N empties, the referee ends the game with perfect play."},
             {.name = "sprt",
              .value = "[ELO0,ELO1[,A,B]]",
              .help = "Stop when either Elo difference is accepted (default 0,10,0.05,0.05).",
              .when_bare = "0,10"},
             {"concurrency", "N", "Games at a time (default 1)."},
             {"timeout", "SECONDS",
              "How long an outside engine may be silent (default: 15 to start, 120 to move)."},
             {"max-crashes", "N",
              "Stop when an engine has crashed or hung in N games in a row (default 5; 0 for never)."},
             {"out", "FILE", "Add each game to this file as it ends: .pgn, .sgf, or else GGF."},
             {"log", "FILE", "Add each outside engine's dialogue and stderr to this file."},
             {"progress", "N", "Print the score on stderr after every N games; 0 for never."},
             {"resume", "", "Play only the games that --out lacks."},
             force_option(),
             {"shard", "I/N", "Play only share I of N."},
             {"merge", "", "Play nothing, and report on the files that follow."},
             {"json", "", "Print a JSON object for each pairing."},
             {"ratings", "", "Add the rating list to JSON too, as its last line."},
             {"no-config", "", "Accepted; no settings file is ever read."}},
            Use::match),
        .most_operands = -1};
}

std::vector<PlayerSpec> players_of(const CommandLine& line, const PlayerSpec& defaults) {
    std::vector<PlayerSpec> players;
    std::vector<std::string> texts = line.all("player");
    texts.insert(texts.end(), line.operands().begin(), line.operands().end());
    for (const std::string& text : texts) {
        try {
            players.push_back(parse_player(text, defaults));
        } catch (const Error& error) {
            throw UsageError("--player {}: {}", excerpt(text), error.what());
        }
        const PlayerSpec& player = players.back();
        at_place(player.name, [&] { check_imitated(player.settings, player.resources.database); });
        if (!player.program) continue;
        std::ignore = at_place(player.name, [&] { return locate(*player.program); });
        if (player.settings.limits.nodes)
            print_diagnostic(fmt::format("warning: no protocol can give {} a node limit", player.name));
    }
    if (players.size() < 2)
        throw UsageError("a match needs at least two players, as in `outflank match sirius vega`");
    make_names_distinct(players);
    return players;
}

std::vector<std::filesystem::path> inputs_of(const CommandLine& line, const MatchPlan& plan) {
    std::vector<std::filesystem::path> inputs;
    if (const auto openings = line.text("openings"); openings && openings != "balanced" && openings != "none")
        inputs.emplace_back(*openings);
    for (const PlayerSpec& player : plan.players)
        std::ranges::copy(files_of(player), std::back_inserter(inputs));
    return inputs;
}

void check_outputs(const MatchPlan& plan, const std::vector<std::filesystem::path>& inputs) {
    if (plan.out) check_not_an_input(*plan.out, inputs);
    if (plan.log) check_not_an_input(*plan.log, inputs);
    if (!plan.out || !plan.log) return;
    if (is_same_file(*plan.log, *plan.out) || absolute(real_path(*plan.log)).lexically_normal() ==
                                                  absolute(real_path(*plan.out)).lexically_normal())
        throw UsageError("--log and --out name the same file");
}

Openings openings_of(const CommandLine& line) {
    const OpeningUse use{.moves = line.integer("opening-moves", 0, 59), .is_shuffled = line.has("shuffle")};
    return Openings(line.text("openings").value_or("balanced"), read_options(line), use);
}

void warn_of_unused_practice(const std::vector<PlayerSpec>& players) {
    for (const PlayerSpec& player : players) {
        if (!player.settings.practice.repertoire && !player.settings.practice.imitated) continue;
        print_diagnostic(
            fmt::format("warning: the games start from balanced openings; give --openings none to "
                        "let {} choose its own",
                        player.name));
    }
}

MatchPlan plan_of(const CommandLine& line) {
    if (line.has("resume") && !line.has("out")) throw UsageError("--resume needs --out");
    if (line.has("resume") && line.has("force")) throw UsageError("give --resume or --force, not both");
    const Settings flags = with_flags_applied({}, line);
    PlayerSpec defaults{.settings = flags.players.black,
                        .resources = flags.process,
                        .time_control = line.parsed("clock", parse_clock)};
    MatchPlan plan{.is_gauntlet = line.has("gauntlet"),
                   .solve_empties = line.integer("solve-empties", 0, 30).value_or(0),
                   .meter = line.has("cpu-clock") ? Meter::cpu : Meter::wall,
                   .seed = std::exchange(defaults.settings.seed, std::nullopt),
                   .sprt = line.parsed("sprt", parse_sprt),
                   .shard = shard_of(line),
                   .concurrency = line.integer("concurrency", 1, most_threads).value_or(1),
                   .out = line.text("out"),
                   .resume = line.has("resume"),
                   .may_replace_out = line.has("force"),
                   .log = line.text("log")};
    plan.players = players_of(line, defaults);
    plan.games_each = static_cast<std::uint64_t>(
        line.integer("games", 1, most_games).value_or(plan.sprt ? default_sprt_games : 100));
    if (const auto timeout = line.real("timeout", 0.01, 1e7))
        plan.patience = {.start = Seconds(*timeout), .move = Seconds(*timeout)};
    if (const auto margin = line.real("margin", 0, 1e7)) plan.patience.margin = Seconds(*margin);
    plan.most_crashes = line.integer("max-crashes", 0, most_games).value_or(plan.most_crashes);
    if (plan.sprt && plan.players.size() > 2) throw UsageError("--sprt compares two players");
    if (plan.sprt && plan.shard.count > 1)
        throw UsageError("a shard cannot stop an SPRT; give --sprt to --merge instead");
    check_outputs(plan, inputs_of(line, plan));
    plan.openings = openings_of(line);
    if (!line.has("openings") && !line.has("opening-moves") && !line.has("shuffle"))
        warn_of_unused_practice(plan.players);
    return plan;
}

void print_report(const CommandLine& line, const Scoreboard& scoreboard) {
    for (const Standing& standing : scoreboard.standings()) {
        if (standing.repeats() == 0) continue;
        print_diagnostic(
            fmt::format("warning: {} of the {} games of {} against {} repeat an earlier one, and "
                        "do not count towards the Elo; vary them with --openings",
                        standing.repeats(), standing.games(), standing.names[0], standing.names[1]));
    }
    const bool is_json = line.has("json");
    std::string report =
        (is_json ? report_as_json : report_as_text)(scoreboard, line.parsed("sprt", parse_sprt));
    // Scripts take each line of JSON for a pairing, so there the list must be asked for.
    if (line.has("ratings") || (!is_json && scoreboard.standings().size() > 1))
        report += (is_json ? ratings_as_json : ratings_as_text)(scoreboard);
    write_output(without_controls(report));
}

/// The running score is gone from the terminal by the time that this returns.
MatchOutcome play_match(const CommandLine& line, MatchPlan plan, const std::stop_token& stop) {
    MatchConsole console(line.parsed("sprt", parse_sprt), line.integer("progress", 0, most_games));
    return run_tournament(std::move(plan), console, stop);
}

int merge(const CommandLine& line) {
    if (line.operands().empty() || line.has("player"))
        throw UsageError("--merge takes match files, and no players");
    check_merge_flags(line, match_syntax(), {"sprt", "json", "ratings"});
    const MergedResults merged = merge_match_files(line.operands());
    print_report(line, merged.scoreboard);
    if (merged.missing_games > 0)
        throw Error("{} games are missing: a shard is lost or unfinished", merged.missing_games);
    return 0;
}

}  // namespace

int match(const Arguments& arguments) {
    const CommandLine line(match_syntax(), arguments);
    if (line.text("out").value_or("-") == "-" && !line.has("log")) exit_when_output_closes();
    if (line.has("merge")) return merge(line);
    MatchPlan plan = plan_of(line);
    std::stop_source interrupt;
    const InterruptWatch watch([&] { interrupt.request_stop(); });
    const MatchOutcome outcome = play_match(line, std::move(plan), interrupt.get_token());
    print_report(line, outcome.scoreboard);
    if (!line.has("json")) print_line(fmt::format("seed {}", outcome.seed));
    if (outcome.failure) throw Error("{}", *outcome.failure);
    return interrupt.stop_requested() ? interrupted_status : 0;
}

}  // namespace outflank::cli
