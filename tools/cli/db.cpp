#include <array>

#include "engine/database/importer.hpp"
#include "engine/player/roles.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/transcript.hpp"
#include "protocol/report/report.hpp"
#include "protocol/report/study_report.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/database_flags.hpp"
#include "tools/cli/game_output.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/cli/setting_flags.hpp"
#include "tools/cli/subcommands.hpp"

namespace outflank::cli {
namespace {

std::vector<Option> with_database_flag(std::vector<Option> own) {
    return with_all_setting_flags(std::move(own), Use::database);
}

/// Without the flag `switch_name` nothing is searched, so a setting for the search would be ignored.
void check_search_is_wanted(const CommandLine& line, const std::string& switch_name) {
    for (const Setting& setting : setting_table()) {
        if (!line.has(switch_name) && !overlap(setting.uses, Use::database) &&
            line.has(std::string(setting.name)))
            throw UsageError("--{} needs --{}", setting.name, switch_name);
    }
}

/// The position is the operand, or the value of `--position`.
std::optional<Position> position_of(const CommandLine& line) {
    const bool is_operand = !line.operands().empty();
    if (is_operand && line.has("position"))
        throw UsageError("give the position once, with or without --position");
    const std::optional<std::string> text = is_operand ? line.operands().front() : line.text("position");
    if (!text) return std::nullopt;
    return at_place(is_operand ? excerpt(*text) : "--position",
                    [&] { return parse_position(position_part(*text)).position(); });
}

int import_games(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank db import FILE... [--database FILE]",
         .description = "Adds games in any format, each once. A bad game is reported, and the rest go in.",
         .example = "outflank db import WTH_*.wtb",
         .options = with_database_flag({split_option()}),
         .most_operands = -1},
        arguments);
    if (line.operands().empty()) throw UsageError("name a file of games, or - for stdin");
    const DatabaseAccess database = user_settings(line, Use::database).process.database;
    const std::filesystem::path file = database.path();
    if (database.file.empty()) make_folder(file.parent_path());
    check_output(file, {line.operands().begin(), line.operands().end()});
    GameImporter importer(file);
    ProgressLine progress;
    bool all_went_well = true;
    try {
        for (const std::string& path : line.operands()) {
            const auto add = [&](std::size_t number, const Game& game) {
                if (progress.is_due()) progress.show(fmt::format("{}: game {}", path, number));
                importer.add(game);
            };
            all_went_well &= for_each_game(path, read_options(line), add);
        }
    } catch (const Error&) {
        // A file that cannot be read must not cost the games of those before it.
        importer.flush();
        throw;
    }
    importer.flush();
    progress.clear();
    const ImportCounts& counts = importer.counts();
    print_line(fmt::format("{} added, {} already there{}, {} in all", counts.added, counts.repeated,
                           counts.filled_in > 0 ? fmt::format(" ({} filled in)", counts.filled_in) : "",
                           importer.games_in_database()));
    if (counts.conflicting > 0) {
        print_diagnostic(
            fmt::format("outflank: {} of the games that were already there came with another event, day, "
                        "result or annotation; the stored ones are kept",
                        counts.conflicting));
    }
    return all_went_well ? 0 : 1;
}

int show_games(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank db show [POSITION] [OPTIONS]",
         .description = "How games went on from a position, in any orientation and by any move order. "
                        "Results are for\n--player, or else for the side to move.",
         .example = "outflank db show Tiger --player Tastet --as white --years 2000-2024",
         .options = with_all_setting_flags(
             with_filter_flags({{"position", "P", "The position (default: the start)."},
                                {"values", "", "Also give the engine's value of each move."},
                                {"json", "", "Print a JSON object."}}),
             Use::hint | Use::database),
         .most_operands = 1},
        arguments);
    const Position position = position_of(line).value_or(Position{});
    check_search_is_wanted(line, "values");
    exit_when_output_closes();
    Workspace workspace = user_workspace(line, Use::hint | Use::database);
    const GameDatabase database = open_database(workspace.settings().process.database.path());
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

int write_games(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank db games [POSITION] [--to FORMAT] [-o OUT] [OPTIONS]",
         .description = "Writes the games that reach a position, or all of them, as they were imported.",
         .example = "outflank db games Tiger --player Tastet -o tastet.pgn",
         .options = with_database_flag(
             with_filter_flags({{"position", "P", "Only the games that reach this position."},
                                {"to", "FORMAT", "As for convert (default: by OUT's extension, or moves)."},
                                out_option("Where to write (default: stdout)."),
                                force_option()})),
         .most_operands = 1},
        arguments);
    const std::optional<Position> position = position_of(line);
    const Settings settings = user_settings(line, Use::database);
    const std::string out = line.text("out").value_or("-");
    const GameDatabase database = open_database(settings.process.database.path());
    check_output(out, files_read(line, settings, ""));
    if (out == "-") exit_when_output_closes();
    GameOutput output(output_format(line), out, replace_of(line));
    const std::vector<std::int64_t> ids =
        database.game_ids(position ? std::optional(position->board) : std::nullopt, filter_of(line));
    if (ids.empty()) print_diagnostic("outflank: no game fits, so nothing is written");
    int status = ids.empty() && out != "-" ? 1 : 0;
    for (const std::int64_t id : ids) {
        try {
            output.add(database.game(id));
        } catch (const GameRefused& error) {
            print_diagnostic(fmt::format("outflank: game {} of the database: {}", id, error.what()));
            status = 1;
        }
    }
    output.finish();
    return status;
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
    check_search_is_wanted(line, "scores");
    const Settings settings = user_settings(line, Use::analyze | Use::database);
    exit_when_output_closes();
    Searcher searcher(settings.process);
    const GameDatabase database = open_database(settings.process.database.path());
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
    const CommandLine line({.usage = "outflank db import|show|games|positions ...",
                            .description = "Keeps a database of games. Each step has its own --help.",
                            .example = "outflank db show f5d6",
                            .options = {}},
                           arguments);
    throw UsageError("name a step: import, show, games or positions");
}

}  // namespace

int db(const Arguments& arguments) {
    constexpr std::array<Step, 4> steps{{{"import", import_games},
                                         {"show", show_games},
                                         {"games", write_games},
                                         {"positions", list_positions}}};
    return run_step(steps, arguments, database_overview);
}

}  // namespace outflank::cli
