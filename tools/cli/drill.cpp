#include "tools/terminal/drill.hpp"

#include <algorithm>
#include <ctime>
#include <map>

#include "engine/base/utf8.hpp"
#include "engine/records/date.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/database_flags.hpp"
#include "tools/cli/drill_problems.hpp"
#include "tools/cli/drill_store.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/cli/setting_flags.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/terminal/keyboard.hpp"

namespace outflank::cli {
namespace {

enum class DrillKind : std::uint8_t { endgames, mistakes, repertoire, scheduled };

Syntax drill_syntax() {
    std::vector<Option> options{
        {"repertoire", "FILE", "Ask for the lines of this file."},
        {"as", "COLOUR", "Your colour in the repertoire, or that of --player in the games."},
        {"mistakes", "", "Ask where a move of FILE's games, or of --player, lost discs."},
        {"depth", "N", "How deep --mistakes searches before the endgame (default 20)."},
        {"empties", "N", "How many squares are empty (default 12). With --mistakes, the most."},
        {"count", "N", "Stop after so many problems. Repeats do not count."},
        {"due", "", "Ask only what is due today. Alone, it asks that of every drill."},
        {"all", "", "Also ask what is not due yet."},
        {"once", "", "Ask each problem once, and neither read nor change the schedule."},
        {"status", "", "Only show how many problems are due, for each drill."},
        {"today", "DATE", "Take this for today's date."}};
    // `repertoire` and `depth` are settings too. A drill takes them only as flags, because in the settings
    // file they describe an opponent.
    for (const Option& option : with_all_setting_flags(with_filter_flags({split_option()}), Use::drill)) {
        if (std::ranges::count(options, option.name, &Option::name) == 0) options.push_back(option);
    }
    return {
        .usage = "outflank drill [FILE] [--mistakes | --repertoire FILE] [OPTIONS]",
        .description =
            "Asks you for moves: in the lines of a repertoire, where you went wrong in your games, or in\n"
            "endgames from FILE or the database. What you fail comes back, in this sitting and on later "
            "days.",
        .example = "outflank drill --repertoire lines.txt --as black",
        .options = std::move(options),
        .most_operands = 1};
}

void refuse_drill_flags(const CommandLine& line, const std::string& flag, const Arguments& others) {
    for (const std::string& other : others) {
        if (line.has(flag) && line.has(other)) throw UsageError("--{} does not go with --{}", flag, other);
    }
}

/// Also refuses the flags that would be ignored.
DrillKind drill_kind(const CommandLine& line) {
    const Arguments about_games{"mistakes", "player", "against", "event", "years", "empties"};
    refuse_drill_flags(line, "repertoire", about_games);
    refuse_drill_flags(line, "repertoire", {"depth"});
    refuse_drill_flags(line, "status", about_games);
    refuse_drill_flags(line, "status", {"repertoire", "as", "count", "due", "all", "once"});
    refuse_drill_flags(line, "due", {"all", "once"});
    const bool has_file = !line.operands().empty();
    for (const char* const flag : {"repertoire", "status", "against", "event", "years"}) {
        if (has_file && line.has(flag)) throw UsageError("--{} does not go with a file of games", flag);
    }
    if (has_file && line.operands().front() == "-")
        throw UsageError("stdin is for your answers, so the positions must be in a file");
    if (line.has("repertoire")) return DrillKind::repertoire;
    if (line.has("mistakes")) {
        if (!has_file && !line.has("player"))
            throw UsageError(
                "--mistakes needs a file of your games, or --player with your name in the database");
        return DrillKind::mistakes;
    }
    if (has_file && line.has("player")) throw UsageError("with a file, --player needs --mistakes");
    const bool chooses_endgames =
        has_file || line.has("as") ||
        std::ranges::any_of(about_games, [&](const auto& flag) { return line.has(flag); });
    if (line.has("status") || (line.has("due") && !chooses_endgames)) return DrillKind::scheduled;
    if (line.has("depth")) throw UsageError("--depth needs --mistakes");
    return DrillKind::endgames;
}

std::chrono::year_month_day calendar_day(int year, int month, int day) {
    return std::chrono::year(year) / month / day;
}

Day parse_day(std::string_view text) {
    const Date date(text);
    if (date.parts.size() == 3) {
        const auto day =
            calendar_day(date.year(), parse_int(date.parts[1], 1, 12), parse_int(date.parts[2], 1, 31));
        if (day.ok()) return day;
    }
    throw Error("{} is not a date such as 2030-12-31", excerpt(text));
}

Day local_today() {
    const std::time_t now = std::time(nullptr);
    const std::tm local = *std::localtime(&now);
    return calendar_day(1900 + local.tm_year, 1 + local.tm_mon, local.tm_mday);
}

DrillPlan plan_of_repertoire(const CommandLine& line, const Settings& settings) {
    const PracticeSettings& practice = settings.players.black.practice;
    if (!practice.repertoire) throw UsageError("--repertoire needs a file");
    const std::optional<Colour> colour = line.parsed("as", parse_colour);
    return {.title = fmt::format("{} as {}", line.required("repertoire"),
                                 colour ? to_string(*colour) : "both colours"),
            .problems = repertoire_problems(*practice.repertoire,
                                            real_path(practice.repertoire_file).string(), colour)};
}

DrillPlan plan_of_file(const CommandLine& line, std::optional<int> empties, bool& all_went_well) {
    const std::string& path = line.operands().front();
    const GameFilter filter = filter_of(line);
    const bool of_mistakes = line.has("mistakes");
    DrillPlan plan{.title = (of_mistakes ? "Mistakes in " : "Endgames of ") + path,
                   .problems = {},
                   .choice = of_mistakes ? DrillChoice::due_and_new : DrillChoice::all};
    all_went_well = for_each_game(path, read_options(line), [&](std::size_t number, const Game& game) {
        const std::string source = fmt::format("game {}", number);
        if (!of_mistakes) return plan.problems.push_back(endgame_of(game, empties, source));
        add_choices(plan.problems, game, empties.value_or(square_count), filter, source);
    });
    if (filter.player && plan.problems.empty() && all_went_well && !empties)
        throw Error("{}: no game has a move by {}", path, excerpt(*filter.player));
    return plan;
}

DrillPlan plan_of_database(const CommandLine& line, std::optional<int> empties, const Settings& settings) {
    const GameFilter filter = filter_of(line);
    const GameDatabase database = open_database(settings.process.database.path());
    Random random(seed_or_entropy(settings.seed()));
    DrillProblems problems;
    if (!line.has("mistakes")) {
        for (const Position& position : database.positions(empties.value_or(usual_drill_empties), filter))
            problems.push_back({.position = position, .source = "the database"});
        if (problems.empty() && database.game_ids(std::nullopt, {}).empty())
            throw Error("the database has no games yet; 'outflank db import' adds some");
        random.shuffle(problems);
        return {.title = "Endgames of the database", .problems = std::move(problems)};
    }
    std::vector<std::int64_t> ids = database.game_ids(std::nullopt, filter);
    random.shuffle(ids);
    for (const std::int64_t id : ids) {
        const Game game = database.game(id);
        add_choices(
            problems, game, empties.value_or(square_count), filter,
            fmt::format("{} - {}", player_name(game, Colour::black), player_name(game, Colour::white)));
    }
    return {.title = "Mistakes of " + *filter.player, .problems = std::move(problems)};
}

void print_drill_status(const DrillSchedule& schedule, Day today) {
    std::map<std::string, DrillForecast> drills;
    for (const DrillProblem& problem : scheduled_problems(schedule)) {
        std::string name = problem.played ? "mistakes" : "endgames";
        if (problem.answers != 0)
            name = fmt::format("{} as {}", problem.repertoire, to_string(problem.position.mover));
        drills[name].add(*schedule.find(problem.key()), today);
    }
    if (drills.empty()) return print_line("Nothing has been drilled yet.");
    constexpr std::string_view row = "{:>9}  {:>11}  {:<16}  {}";
    print_line(fmt::format(row, "due today", "not due yet", "due next", "drill"));
    for (const auto& [name, cards] : drills)
        print_line(
            fmt::format(row, cards.due_today, cards.resting, cards.next_in_words(today), one_line(name)));
}

void run_sitting(DrillPlan plan, DrillJudge& judge, DrillStore& store, Day today, const Theme& theme) {
    DrillSitting sitting(std::move(plan), store.schedule(), today);
    const Keyboard keyboard = Keyboard::of_standard_input();
    const Display display = Display::of_standard_output();
    auto drill = std::make_unique<Drill>(
        sitting, judge, [&] { store.save_between_answers(); },
        DrillScreen{.theme = theme,
                    .display = display,
                    .output = write_output,
                    .prompt = keyboard.prompt,
                    .is_interactive = display.moves_cursor && standard_input_is_terminal()});
    run_command_loop(keyboard.lines, {.choose_dialect = [&](std::string_view) { return std::move(drill); },
                                      .on_input = [](std::string_view) {},
                                      .on_idle = [](const std::stop_token&) {},
                                      .first_line = "begin"});
    store.save_at_end();
}

}  // namespace

int drill(const Arguments& arguments) {
    const CommandLine line(drill_syntax(), arguments);
    const DrillKind kind = drill_kind(line);
    const std::optional<int> empties =
        line.integer("empties", 2, kind == DrillKind::mistakes ? greatest_depth : most_drill_empties);
    const std::optional<int> most_problems = line.integer("count", 1, INT32_MAX);
    const Day today = line.parsed("today", parse_day).value_or(local_today());
    const Settings settings = user_settings(line, Use::drill);

    // Each answer is saved in one transaction before anything is printed, so the program may end at any time.
    exit_when_output_closes();
    bool all_went_well = true;
    DrillStore store(settings.process.database);
    DrillPlan plan;
    if (kind == DrillKind::scheduled) {
        store.load();
        if (line.has("status")) {
            print_drill_status(store.schedule(), today);
            return 0;
        }
        plan = {.title = "All drills", .problems = scheduled_problems(store.schedule())};
    } else if (kind == DrillKind::repertoire) {
        plan = plan_of_repertoire(line, settings);
    } else {
        plan = line.operands().empty() ? plan_of_database(line, empties, settings)
                                       : plan_of_file(line, empties, all_went_well);
    }
    if (kind != DrillKind::scheduled && !line.has("once")) store.load_if_possible();

    const bool solves_all = empties && *empties <= most_drill_empties;
    DrillJudge judge(settings, solves_all ? most_drill_empties : usual_solved_empties);
    if (kind == DrillKind::mistakes || (kind == DrillKind::endgames && line.operands().empty())) {
        plan.is_instructive = [&](const DrillProblem& problem) {
            ProgressLine progress;
            if (problem.played) progress.show("Checking " + problem.source);
            return judge.is_instructive(problem);
        };
    }
    if (line.has("due")) plan.choice = DrillChoice::due;
    if (line.has("all")) plan.choice = DrillChoice::all;
    plan.most_problems = most_problems.value_or(plan.most_problems);
    plan.is_scheduled = !line.has("once");
    run_sitting(std::move(plan), judge, store, today, settings.terminal.theme);
    return all_went_well ? 0 : 1;
}

}  // namespace outflank::cli
