#include "tools/match/match_console.hpp"

#include <fmt/format.h>

#include "tools/match/match_report.hpp"

namespace outflank {

void MatchConsole::warn(std::string_view text) {
    print(fmt::format("warning: {}", text));
}

void MatchConsole::game_ended(const PlayedGame& played, std::uint64_t number) {
    if (!played.penalty) return;
    const auto& [loser, forfeit] = *played.penalty;
    print(fmt::format("game {}: {} forfeits ({}): {}", number + 1, played.game.info.names[loser],
                      to_string(forfeit.fault), forfeit.detail));
}

void MatchConsole::pair_ended(const MatchProgress& progress) {
    if (!line_.is_due()) return;
    line_.show(fmt::format("{} games, {}; {}", progress.scoreboard.games(),
                           describe_progress(progress.done, progress.elapsed),
                           brief_standing(progress.scoreboard.standings().front(), sprt_)));
}

void MatchConsole::print(std::string_view line) {
    line_.clear();
    print_diagnostic(line);
}

}  // namespace outflank
