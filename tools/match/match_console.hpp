#pragma once

#include <optional>

#include "protocol/transport/console.hpp"
#include "tools/match/match_observer.hpp"

namespace outflank {

/// Shows a match on stderr: its warnings, its forfeits and the running score.
class MatchConsole final : public MatchObserver {
public:
    explicit MatchConsole(std::optional<Sprt> sprt) : sprt_(sprt) {}

    void warn(std::string_view text) override;
    void game_ended(const PlayedGame& played, std::uint64_t number) override;
    void pair_ended(const MatchProgress& progress) override;

private:
    void print(std::string_view line);

    std::optional<Sprt> sprt_;
    ProgressLine line_;
};

}  // namespace outflank
