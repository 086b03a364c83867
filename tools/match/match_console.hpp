#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "protocol/transport/console.hpp"
#include "protocol/transport/streams.hpp"
#include "tools/match/scoreboard.hpp"

namespace outflank {

struct MatchProgress {
    const Scoreboard& scoreboard;
    std::size_t pairing = 0;  ///< The pairing that was counted last.
    double done = 0;          ///< The fraction of this run's games that was played in `elapsed`.
    Seconds elapsed{0};
};

/// Shows a match on stderr: its warnings, its forfeits and the running score. Call it from one thread at a
/// time.
class MatchConsole {
public:
    /// Prints the score after every `every` games, or never if that is 0. Without a value, a terminal gets
    /// one line that is rewritten, and a pipe or a file gets a line at growing intervals.
    MatchConsole(std::optional<Sprt> sprt, std::optional<int> every) : sprt_(sprt), every_(every) {}

    void warn(std::string_view text);
    void game_ended(const PlayedGame& played, std::uint64_t number);
    void pair_ended(const MatchProgress& progress);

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
