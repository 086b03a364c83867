#pragma once

#include <optional>

#include "protocol/transport/console.hpp"
#include "protocol/transport/streams.hpp"
#include "tools/match/match_observer.hpp"

namespace outflank {

/// Shows a match on stderr: its warnings, its forfeits and the running score.
class MatchConsole final : public MatchObserver {
public:
    /// Prints the score after every `every` games, or never if that is 0. Without a value, a terminal gets
    /// one line that is rewritten, and a pipe or a file gets a line at growing intervals.
    MatchConsole(std::optional<Sprt> sprt, std::optional<int> every) : sprt_(sprt), every_(every) {}

    void warn(std::string_view text) override;
    void game_ended(const PlayedGame& played, std::uint64_t number) override;
    void pair_ended(const MatchProgress& progress) override;

private:
    [[nodiscard]] bool is_line_due(const MatchProgress& progress);
    void print(std::string_view line);

    std::optional<Sprt> sprt_;
    std::optional<int> every_;
    bool is_terminal_ = is_terminal(Stream::errors);
    std::int64_t lines_due_ = 0;
    Seconds next_line_{2};
    ProgressLine line_;
};

}  // namespace outflank
