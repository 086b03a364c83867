#include "tools/cli/db_steps.hpp"

#include <utility>

#include "protocol/transport/console.hpp"
#include "tools/cli/database_flags.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/cli/setting_flags.hpp"

namespace outflank::cli {

std::vector<Option> with_database_flag(std::vector<Option> own) {
    return with_all_setting_flags(std::move(own), Use::database);
}

std::vector<Option> with_selection_flags(std::vector<Option> own) {
    own.insert(own.end(), {{"position", "P", "Only the games that reach this position."},
                           {.name = "game",
                            .value = "N",
                            .help = "Only the game with this number in the list. It may be repeated.",
                            .repeats = true},
                           {"import", "N", "Only the games of this import, as 'db imports' numbers them."}});
    return with_database_flag(with_filter_flags(std::move(own)));
}

GameFilter selection_of(const CommandLine& line) {
    const auto parse_number = [](std::string_view text) { return parse_int64(text, 1, INT32_MAX); };
    GameFilter filter = filter_of(line);
    filter.import_number = line.parsed("import", parse_number);
    for (const std::string& number : line.all("game")) {
        try {
            filter.game_numbers.push_back(parse_number(number));
        } catch (const Error& error) {
            throw UsageError("--game: {}", error.what());
        }
    }
    return filter;
}

std::optional<Board> board_to_reach(const CommandLine& line) {
    const std::optional<Game> game = position_argument(line);
    return game ? std::optional(game->position().board) : std::nullopt;
}

void refuse_search_settings(const CommandLine& line, std::string_view reason) {
    for (const Setting& setting : setting_table()) {
        if (!overlap(setting.uses, Use::database) && line.has(std::string(setting.name)))
            throw UsageError("--{} {}", setting.name, reason);
    }
}

GameDatabase open_to_browse(const std::filesystem::path& path) {
    GameDatabase database = open_database(path);
    if (database.is_empty())
        print_diagnostic("outflank: the database has no games; 'outflank db import' adds some");
    return database;
}

std::string format_percent(const GameTally& tally) {
    const std::optional<int> percent = tally.percent();
    return percent ? fmt::format("{}%", *percent) : "-";
}

std::string count_of_games(std::int64_t games) {
    return fmt::format("{} game{}", games, games == 1 ? "" : "s");
}

}  // namespace outflank::cli
