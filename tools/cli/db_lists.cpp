// The steps of `db` that list games and players.
#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/records/format.hpp"
#include "protocol/report/json.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/db_steps.hpp"
#include "tools/cli/game_output.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/cli/setting_flags.hpp"
#include "tools/cli/text_table.hpp"

namespace outflank::cli {
namespace {

/// Black's discs and White's, or else the winner as SGF gives it: `B+R` by resignation, `W+T` on time.
std::string listed_result(const GameSummary& game) {
    if (!game.result) return "-";
    const double margin = *game.result;
    const char winner = margin > 0 ? 'B' : 'W';
    if (margin != 0 && game.ending != Ending::played_out)
        return fmt::format("{}+{}", winner, game.ending == Ending::resigned ? 'R' : 'T');
    const int black = black_discs_for(margin);
    const int white = square_count - black;
    return black - white == margin ? fmt::format("{}-{}", black, white)
                                   : fmt::format("{}+{:g}", winner, std::abs(margin));
}

std::string years_played(const std::optional<Years>& years) {
    if (!years) return "-";
    return years->first == years->last ? std::to_string(years->first)
                                       : fmt::format("{}-{}", years->first, years->last);
}

json::Value player_as_json(const PlayerRecord& player) {
    return {{"player", player.name},
            {"games", player.tally.games},
            {"wins", player.tally.wins},
            {"draws", player.tally.draws},
            {"losses", player.tally.losses},
            {"years",
             player.years ? json::Value::array({player.years->first, player.years->last}) : json::Value()}};
}

void write_game_list(const GameDatabase& database, std::span<const std::int64_t> ids,
                     const std::string& out) {
    // A long list is laid out in parts, so that its start is printed at once.
    constexpr std::size_t part = 10'000;
    std::string text;
    for (std::size_t first = 0; first < ids.size(); first += part) {
        text += format_game_list(database.summaries(ids.subspan(first, std::min(part, ids.size() - first))));
        if (out == "-") write_output(std::exchange(text, {}));
    }
    if (!text.empty()) save_output(out, text);
}

/// Returns whether the format could hold every game.
bool write_whole_games(const GameDatabase& database, std::span<const std::int64_t> ids, GameOutput& output) {
    bool all_went_well = true;
    for (const std::int64_t id : ids) {
        try {
            output.add(database.game(id));
        } catch (const GameRefused& error) {
            print_diagnostic(fmt::format("outflank: game {} of the database: {}", id, error.what()));
            all_went_well = false;
        }
    }
    output.finish();
    return all_went_well;
}

}  // namespace

std::string format_game_list(std::span<const GameSummary> games) {
    const auto known = [](const std::string& text) { return text.empty() ? "?" : text; };
    std::vector<TableRow> rows;
    rows.reserve(games.size());
    for (const GameSummary& game : games) {
        rows.push_back({std::to_string(game.id), game.year == 0 ? "?" : std::to_string(game.year),
                        known(game.event), known(game.names.black) + " - " + known(game.names.white),
                        listed_result(game),
                        std::string(game.is_damaged ? "(the record is damaged)" : game.opening)});
    }
    return format_text_table(rows, "><<<><");
}

int write_games(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank db games [POSITION] [--to FORMAT] [-o OUT] [OPTIONS]",
         .description =
             "Writes the games that reach a position, or all of them, as they were imported.\n"
             "--to list gives a line for each: its number, year, event, players, result and opening.",
         .example = "outflank db games Tiger --player 'Marc Tastet' --to list",
         .options = with_selection_flags(
             {{"to", "FORMAT", "list, or as for convert (default: by OUT's extension, or moves)."},
              out_option("Where to write (default: stdout)."),
              force_option()}),
         .most_operands = 1},
        arguments);
    const std::optional<Board> board = board_to_reach(line);
    const GameFilter filter = selection_of(line);
    const Settings settings = user_settings(line, Use::database);
    const std::string out = line.text("out").value_or("-");
    const GameDatabase database = open_to_browse(settings.process.database.path());
    check_output(out, files_read(line, settings, ""));
    if (out == "-") exit_when_output_closes();
    std::optional<GameOutput> output;
    if (lower_case(line.text("to").value_or("")) != "list") {
        output.emplace(output_format(line), out, replace_of(line));
    } else if (out != "-" && !line.has("force")) {
        check_holds_no_data(out);
    }
    const std::vector<std::int64_t> ids = database.game_ids(board, filter);
    if (ids.empty()) {
        print_diagnostic("outflank: no game fits, so nothing is written");
        return out == "-" ? 0 : 1;
    }
    if (output) return write_whole_games(database, ids, *output) ? 0 : 1;
    write_game_list(database, ids, out);
    return 0;
}

int show_players(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank db players [WORDS] [OPTIONS]",
         .description = "Lists the players whose names contain the words, or all of them, the busiest first.",
         .example = "outflank db players tast",
         .options = with_database_flag({{"years", "FROM-TO", "Count only the games of these years."},
                                        {"json", "", "Print a JSON object for each player."}}),
         .most_operands = -1},
        arguments);
    const Years years = line.parsed("years", parse_years).value_or(Years{});
    const GameDatabase database = open_to_browse(user_settings(line, Use::database).process.database.path());
    exit_when_output_closes();
    const std::vector<PlayerRecord> players = database.players(join(line.operands(), " "), years);
    if (players.empty()) {
        print_diagnostic("outflank: no player fits");
    } else if (line.has("json")) {
        for (const PlayerRecord& player : players) print_line(json::dump(player_as_json(player)));
    } else {
        std::vector<TableRow> rows{{"player", "games", "years", "wins", "draws", "losses", "score"}};
        for (const auto& [name, tally, played] : players) {
            rows.push_back({name, std::to_string(tally.games), years_played(played),
                            std::to_string(tally.wins), std::to_string(tally.draws),
                            std::to_string(tally.losses), format_percent(tally)});
        }
        write_output(format_text_table(rows, "<><>>>>"));
    }
    return 0;
}

}  // namespace outflank::cli
