#include "tools/cli/database_flags.hpp"

#include "protocol/transport/console.hpp"

namespace outflank::cli {

std::vector<Option> with_filter_flags(std::vector<Option> own) {
    own.insert(own.end(),
               {{"player", "NAME", "Only this player's games. A surname will do, if no other has it."},
                {"as", "COLOUR", "Only those in which that player had this colour."},
                {"years", "FROM-TO", "Only the games of these years."}});
    return own;
}

GameFilter filter_of(const CommandLine& line) {
    if (line.has("as") && !line.has("player")) throw UsageError("--as needs --player");
    return {.player = line.text("player"),
            .colour = line.parsed("as", parse_colour),
            .years = line.parsed("years", parse_years).value_or(Years{})};
}

GameFilter filter_for(const GameDatabase& database, const CommandLine& line) {
    GameFilter filter = filter_of(line);
    if (filter.player && !database.player_named(*filter.player))
        print_diagnostic(fmt::format("outflank: the database has no player {}", excerpt(*filter.player)));
    return filter;
}

}  // namespace outflank::cli
