#include <array>

#include "engine/player/roles.hpp"
#include "engine/records/board_text.hpp"
#include "protocol/report/report.hpp"
#include "protocol/report/study_report.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/database_flags.hpp"
#include "tools/cli/db_steps.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/cli/setting_flags.hpp"
#include "tools/cli/subcommands.hpp"

namespace outflank::cli {
namespace {

int show_games(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank db show [POSITION] [OPTIONS]",
         .description = "How games went on from a position, in any orientation and by any move order. "
                        "Results are for\n--player, or else for the side to move.",
         .example = "outflank db show Tiger --player 'Marc Tastet' --as white --years 2000-2024",
         .options = with_all_setting_flags(
             with_filter_flags({{"position", "P", "The position (default: the start)."},
                                {"values", "", "Also give the engine's value of each move."},
                                {"json", "", "Print a JSON object."}}),
             Use::hint | Use::database),
         .most_operands = 1},
        arguments);
    const Position position = position_argument(line).value_or(Game{}).position();
    if (!line.has("values")) refuse_search_settings(line, "needs --values");
    exit_when_output_closes();
    Workspace workspace = user_workspace(line, Use::hint | Use::database);
    const GameDatabase database = open_to_browse(workspace.settings().process.database.path());
    const Continuations found = database.continuations(position.board, filter_of(line));
    std::vector<RatedMove> values;
    if (line.has("values") && !found.moves.empty()) {
        workspace.session().new_game(Game(position));
        values = workspace.hint(all_moves).moves;
    }
    print_line(line.has("json") ? continuations_as_json(position, found, values, workspace.describe_adviser())
                                : continuations_as_text(position, found, values));
    if (!values.empty() && !line.has("json"))
        print_line(describe_values(workspace.describe_adviser(), values));
    return 0;
}

std::pair<double, double> parse_score_range(std::string_view text) {
    const std::size_t dots = text.find("..");
    if (dots == std::string_view::npos) throw Error("{} is not of the form LOW..HIGH", excerpt(text));
    const auto end = [](std::string_view part, double otherwise) {
        return part.empty() ? otherwise : parse_real(part, -best_result.value, best_result.value);
    };
    const std::pair range{end(text.substr(0, dots), -best_result.value),
                          end(text.substr(dots + 2), best_result.value)};
    if (range.first > range.second) throw Error("{} is above {}", range.first, range.second);
    return range;
}

int list_positions(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank db positions --empties N [OPTIONS]",
         .description = "Lists the games' positions with so many empty squares, each once, a board a line.",
         .example = "outflank db positions --empties 14 --scores -2..2 --count 10 | outflank solve",
         .options = with_all_setting_flags(
             with_filter_flags(
                 {{"empties", "N", "How many squares are empty."},
                  {"scores", "LOW..HIGH",
                   "Only with such a value for the mover: at depth 20, which is exact from 20 empties."},
                  {"count", "N", "Stop after so many."}}),
             Use::analyze | Use::database)},
        arguments);
    if (!line.has("empties")) throw UsageError("--empties is required");
    const int empties = line.integer("empties", 1, square_count).value();
    const auto scores = line.parsed("scores", parse_score_range);
    int wanted = line.integer("count", 1, INT32_MAX).value_or(INT32_MAX);
    if (!line.has("scores")) refuse_search_settings(line, "needs --scores");
    const Settings settings = user_settings(line, Use::analyze | Use::database);
    exit_when_output_closes();
    Searcher searcher(settings.process);
    const GameDatabase database = open_to_browse(settings.process.database.path());
    for (const Position& position : database.positions(empties, filter_of(line))) {
        if (scores) {
            const Player reviewer = as_reviewer(settings.players[position.mover]);
            searcher.new_game();
            const double score =
                searcher.answer({.position = position, .player = reviewer}).moves.front().score;
            if (score < scores->first || score > scores->second) continue;
        }
        print_line(format_board(position));
        if (--wanted == 0) break;
    }
    return 0;
}

int database_overview(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank db import|imports|remove|players|games|show|tree|positions ...",
         .description = "Keeps a database of games. Each step has its own --help.",
         .example = "outflank db show f5d6",
         .options = {}},
        arguments);
    throw UsageError("name a step: import, imports, remove, players, games, show, tree or positions");
}

}  // namespace

int db(const Arguments& arguments) {
    constexpr auto steps = std::to_array<Step>({{"import", import_games},
                                                {"imports", show_imports},
                                                {"remove", take_out_games},
                                                {"players", show_players},
                                                {"games", write_games},
                                                {"show", show_games},
                                                {"tree", show_tree},
                                                {"positions", list_positions}});
    return run_step(steps, arguments, database_overview);
}

}  // namespace outflank::cli
