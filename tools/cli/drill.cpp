#include "tools/terminal/drill.hpp"

#include <algorithm>

#include "engine/database/players_side.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/database_flags.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/cli/setting_flags.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/terminal/keyboard.hpp"

namespace outflank::cli {
namespace {

constexpr int usual_drill_empties = 12;
constexpr int usual_mistake_empties = 16;

using DrillProblems = std::vector<DrillProblem>;

/// The problem is the game's last position. If that has fewer than `empties` empty squares, it is the earlier
/// position that has so many. For a finished game, `empties` has a default.
DrillProblem problem_in(const Game& game, std::optional<int> empties, const std::string& source) {
    if (game.position().board.is_over() && !empties) empties = usual_drill_empties;
    Position position = game.position();
    for (std::size_t ply = game.plies().size();
         ply-- > 0 && position.board.empty_count() < empties.value_or(0);)
        position = game.position_before(ply);
    if (position.board.must_pass()) position = position.after(Move::pass);
    if (position.board.is_over())
        throw GameRefused("the game is over with {} empties", position.board.empty_count());
    if (position.board.empty_count() > most_drill_empties)
        throw GameRefused("it has {} empties, and a drill has at most {}", position.board.empty_count(),
                          most_drill_empties);
    return {.position = position, .source = source};
}

/// Each choice that the player had near the end. Only the solver can tell which were mistakes.
void add_choices(DrillProblems& problems, const Game& game, int empties, const GameFilter& filter,
                 const std::string& source) {
    for (std::size_t ply = 0; ply < game.plies().size(); ++ply) {
        const Position& position = game.position_before(ply);
        if (position.board.empty_count() > empties || count(position.board.moves()) < 2 ||
            game.move_number(ply) <= game.info.dealt_moves || !is_players_side(game, position.mover, filter))
            continue;
        problems.push_back(
            {position, fmt::format("{}, move {}", source, game.move_number(ply)), game.plies()[ply].move});
    }
}

DrillSource each_of(DrillProblems problems) {
    return [problems = std::move(problems), next = std::size_t{0}]() mutable {
        return next < problems.size() ? std::optional(problems[next++]) : std::nullopt;
    };
}

/// Leaves out a move that was as good as any, and a position in which no move is wrong.
DrillSource only_instructive(DrillSource source, DrillSolver& solver) {
    return [source = std::move(source), &solver]() -> std::optional<DrillProblem> {
        while (std::optional<DrillProblem> problem = source()) {
            const std::vector<RatedMove> moves = solver.solve(problem->position);
            const Move doubted = problem->played.value_or(moves.back().move);
            if (std::ranges::find(moves, doubted, &RatedMove::move)->score < moves.front().score)
                return problem;
        }
        return std::nullopt;
    };
}

DrillSource problems_of_file(const CommandLine& line, std::optional<int> empties, bool& all_went_well) {
    const std::string& path = line.operands().front();
    if (path == "-") throw UsageError("stdin is for your answers, so the positions must be in a file");
    if (line.has("years") || (line.has("player") && !line.has("mistakes")))
        throw UsageError("with a file, --player needs --mistakes, and there is no --years");
    const GameFilter filter = filter_of(line);
    DrillProblems problems;
    all_went_well = for_each_game(path, read_options(line), [&](std::size_t number, const Game& game) {
        const std::string source = fmt::format("game {}", number);
        if (!line.has("mistakes")) return problems.push_back(problem_in(game, empties, source));
        add_choices(problems, game, empties.value_or(usual_mistake_empties), filter, source);
    });
    return each_of(std::move(problems));
}

DrillSource problems_of_database(const CommandLine& line, std::optional<int> empties,
                                 const Settings& settings) {
    if (line.has("mistakes") && !line.has("player"))
        throw UsageError("--mistakes needs a file of games, or --player");
    const auto database =
        std::make_shared<const GameDatabase>(open_database(settings.process.database.path()));
    const GameFilter filter = filter_of(line);
    if (!line.has("mistakes")) {
        DrillProblems problems;
        for (const Position& position : database->positions(empties.value_or(usual_drill_empties), filter))
            problems.push_back({.position = position, .source = "the database"});
        Random(seed_or_entropy(settings.seed())).shuffle(problems);
        return each_of(std::move(problems));
    }
    std::vector<std::int64_t> ids = database->game_ids(std::nullopt, filter);
    Random(seed_or_entropy(settings.seed())).shuffle(ids);
    return [database, filter, empties, ids = std::move(ids), in_hand = each_of({})]() mutable {
        std::optional<DrillProblem> problem = in_hand();
        for (; !problem && !ids.empty(); ids.pop_back()) {
            const Game game = database->game(ids.back());
            DrillProblems choices;
            add_choices(
                choices, game, empties.value_or(usual_mistake_empties), filter,
                fmt::format("{} - {}", player_name(game, Colour::black), player_name(game, Colour::white)));
            in_hand = each_of(std::move(choices));
            problem = in_hand();
        }
        return problem;
    };
}

}  // namespace

int drill(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank drill [FILE] [--mistakes] [OPTIONS]",
         .description =
             "Asks you for the best move in endgames: those of FILE in order, or the database's at random.\n"
             "The solver checks each answer, and shows the best line.",
         .example = "outflank drill --empties 10 --count 20",
         .options = with_all_setting_flags(
             with_filter_flags(
                 {{"empties", "N",
                   "How many squares are empty (default 12), or with --mistakes at most (16)."},
                  {"mistakes", "", "Ask only where a move of the games, or of --player, lost discs."},
                  {"count", "N", "Stop after so many."},
                  split_option()}),
             Use::drill),
         .most_operands = 1},
        arguments);
    const std::optional<int> empties = line.integer("empties", 2, most_drill_empties);
    const Settings settings = user_settings(line, Use::drill);
    DrillSolver solver(settings);

    exit_when_output_closes();
    bool all_went_well = true;
    DrillSource source = line.operands().empty() ? problems_of_database(line, empties, settings)
                                                 : problems_of_file(line, empties, all_went_well);
    if (line.operands().empty() || line.has("mistakes")) source = only_instructive(std::move(source), solver);
    const auto limited = [&source, left = line.integer("count", 1, INT32_MAX).value_or(INT32_MAX)]() mutable {
        return left-- > 0 ? source() : std::nullopt;
    };
    const Keyboard keyboard = Keyboard::of_standard_input();
    run_command_loop(keyboard.lines, {.choose_dialect =
                                          [&](std::string_view) {
                                              return std::make_unique<Drill>(
                                                  solver, limited, settings.terminal.theme, write_output,
                                                  keyboard.prompt, Display::of_standard_output());
                                          },
                                      .on_input = [](std::string_view) {},
                                      .on_idle = [](const std::stop_token&) {},
                                      .first_line = "begin"});
    return all_went_well ? 0 : 1;
}

}  // namespace outflank::cli
