#pragma once

#include <optional>
#include <string>

#include "engine/query/searcher.hpp"
#include "tools/match/contestant.hpp"

namespace outflank {

struct Penalty {
    Colour loser;
    Forfeit forfeit;
};

/// A game that is over, one way or another. Its `info.result` is set.
struct PlayedGame {
    Game game;
    ByColour<Seconds> cpu_time{};
    std::optional<Penalty> penalty{};
};

/// Says who forfeited the game, and why.
[[nodiscard]] std::string describe_penalty(const PlayedGame& played);

/// Runs one game at a time, and checks every move itself.
class Referee {
public:
    /// From `solve_empties` on, the referee finishes the game itself with perfect play.
    Referee(int solve_empties, Meter meter, std::stop_token stop);

    /// The clocks are those of `opening.info`.
    [[nodiscard]] PlayedGame play(Game opening, ByColour<Contestant*> players, std::uint64_t seed);

private:
    void play_out(Game& game);

    int solve_empties_;
    Meter meter_;
    std::stop_token stop_;
    Searcher solver_;
};

}  // namespace outflank
