#include "tools/match/match_console.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "tools/match/match_report.hpp"

namespace outflank {

void MatchConsole::warn(std::string_view text) {
    print(fmt::format("warning: {}", text));
}

void MatchConsole::game_ended(const PlayedGame& played, std::uint64_t number) {
    if (played.penalty) print(fmt::format("game {}: {}", number + 1, describe_penalty(played)));
}

void MatchConsole::pair_ended(const MatchProgress& progress) {
    const auto score = [&] {
        return fmt::format("{}; {} games, {}", brief_standing(progress.scoreboard, progress.pairing, sprt_),
                           progress.scoreboard.games(), describe_progress(progress.done, progress.elapsed));
    };
    if (is_line_due(progress)) print(score());
    if (!every_ && line_.is_due()) line_.show(score());
}

bool MatchConsole::is_line_due(const MatchProgress& progress) {
    if (every_) {
        const std::int64_t due = *every_ == 0 ? 0 : progress.scoreboard.games() / *every_;
        return std::exchange(lines_due_, due) < due;
    }
    if (is_terminal_ || progress.elapsed < next_line_) return false;
    // The gaps double, so that a short match says something and a long one does not fill its log.
    constexpr Seconds longest_gap{60};
    next_line_ = progress.elapsed + std::min(progress.elapsed, longest_gap);
    return true;
}

void MatchConsole::print(std::string_view line) {
    line_.clear();
    print_diagnostic(line);
}

}  // namespace outflank
