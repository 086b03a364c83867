// The steps of `db` that add games and take them out again.
#include <algorithm>
#include <array>
#include <utility>

#include "engine/database/importer.hpp"
#include "engine/database/removal.hpp"
#include "engine/platform/files.hpp"
#include "protocol/report/json.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/db_steps.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/cli/setting_flags.hpp"
#include "tools/cli/text_table.hpp"

namespace outflank::cli {
namespace {

std::string describe_imported_files(const std::vector<std::string>& files) {
    if (files.empty()) return "(the games from before imports were recorded)";
    if (files.size() <= 3) return join(files, " ");
    return fmt::format("{} ... {} ({} files)", files.front(), files.back(), files.size());
}

std::string describe_removal(const Removal& removal, RemovalMode mode) {
    const bool is_done = mode == RemovalMode::commit;
    std::string text = format_game_list(removal.examples);
    if (const std::int64_t more = removal.removed - std::ssize(removal.examples); more > 0)
        text += fmt::format("and {} more\n", more);
    text += fmt::format("{} {}, leaving {}.\n", is_done ? "Removed" : "This would remove",
                        count_of_games(removal.removed), removal.left);
    if (removal.kept > 0) {
        text += fmt::format("{} {} that another import has too.\n", is_done ? "Kept" : "It would keep",
                            count_of_games(removal.kept));
    }
    if (removal.reverted > 0) {
        text += fmt::format("{} of those {} the details that only this import gave.\n", removal.reverted,
                            is_done ? "lost" : "would lose");
    }
    return text;
}

}  // namespace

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
            bool has_games = false;
            const auto add = [&](std::size_t number, const Game& game) {
                if (progress.is_due()) progress.show(fmt::format("{}: game {}", path, number));
                if (!std::exchange(has_games, true)) importer.note_file(path == "-" ? "stdin" : path);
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

int show_imports(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank db imports [OPTIONS]",
         .description = "Lists the imports, with their games and how many of those no other import has.",
         .example = "outflank db imports",
         .options = with_database_flag({{"json", "", "Print a JSON object for each import."}})},
        arguments);
    const GameDatabase database = open_to_browse(user_settings(line, Use::database).process.database.path());
    exit_when_output_closes();
    std::vector<TableRow> rows{{"import", "when", "games", "unique", "files"}};
    for (const ImportRecord& each : database.imports()) {
        if (line.has("json")) {
            print_line(json::dump({{"import", each.number},
                                   {"time", each.time},
                                   {"games", each.games},
                                   {"unique", each.unique_games},
                                   {"files", each.files}}));
        } else {
            rows.push_back({std::to_string(each.number), each.time, std::to_string(each.games),
                            std::to_string(each.unique_games), describe_imported_files(each.files)});
        }
    }
    if (rows.size() > 1) write_output(format_text_table(rows, "><>><"));
    return 0;
}

int take_out_games(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank db remove FILTERS [--force]",
         .description =
             "Takes out the games that pass every filter. With --import, a game that another import "
             "has too stays,\nwithout the details that this one gave it.",
         .example = "outflank db remove --import 3 --force",
         .options =
             with_selection_flags({{"force", "", "Remove the games. Without this, they are only listed."}})},
        arguments);
    const GameFilter filter = selection_of(line);
    constexpr std::array filters{"player", "against", "event", "years", "position", "game", "import"};
    if (std::ranges::none_of(filters, [&](const char* name) { return line.has(name); }))
        throw UsageError("say which games to remove, as with --import, --game, --player or --event");
    const std::filesystem::path file = user_settings(line, Use::database).process.database.path();
    const RemovalMode mode = line.has("force") ? RemovalMode::commit : RemovalMode::preview;
    const Removal removal = remove_games(file, board_to_reach(line), filter, mode);
    if (removal.removed + removal.kept == 0) throw Error("no game fits, so nothing is removed");
    write_output(describe_removal(removal, mode));
    if (mode == RemovalMode::preview) throw Error("nothing is removed without --force");
    return 0;
}

}  // namespace outflank::cli
