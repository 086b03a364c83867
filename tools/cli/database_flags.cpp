#include "tools/cli/database_flags.hpp"

#include "engine/database/importer.hpp"
#include "protocol/transport/console.hpp"

namespace outflank::cli {

std::vector<Option> with_filter_flags(std::vector<Option> own) {
    own.insert(own.end(),
               {{"player", "NAME", "Only this player's games. A surname will do, if no other has it."},
                {"as", "COLOUR", "Only those in which that player had this colour."},
                {"against", "NAME", "Only the games against this opponent."},
                {"event", "WORDS", "Only the games of this event, or of all events with these words."},
                {"years", "FROM-TO", "Only the games of these years."}});
    return own;
}

GameFilter filter_of(const CommandLine& line) {
    if (line.has("as") && !line.has("player")) throw UsageError("--as needs --player");
    return {.player = line.text("player"),
            .colour = line.parsed("as", parse_colour),
            .years = line.parsed("years", parse_years).value_or(Years{}),
            .against = line.text("against"),
            .event = line.text("event")};
}

GameDatabase open_database(const std::filesystem::path& path) {
    if (GameDatabase database(path); !database.is_old()) return database;
    try {
        open_for_writing(path, Seconds{0});
        print_diagnostic(
            fmt::format("outflank: {}: the database is migrated to this release's version", path.string()));
    } catch (const Error&) {
        // The file is locked or read-only. It can be read as it is.
    }
    return GameDatabase(path);
}

}  // namespace outflank::cli
