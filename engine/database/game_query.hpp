#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/time.hpp"
#include "engine/base/values.hpp"
#include "engine/game/position.hpp"

/// What a game database is asked, and what it answers. This header needs no SQLite.
namespace outflank {

/// Another program has locked the database for longer than the caller would wait.
class DatabaseLocked : public Error {
public:
    using Error::Error;
};

/// How long to wait for a lock when no clock is running.
constexpr Seconds usual_patience{60};

/// A range that includes both ends. A game whose year is unknown has the year 0.
struct Years {
    int first = 0;
    int last = 9999;
};

/// Reads `2019`, `2019-2024`, `2019-` or `-2024`.
inline Years parse_years(std::string_view text) {
    const std::vector<std::string_view> ends = split(text, '-');
    const auto year = [](std::string_view end, int otherwise) {
        return trim(end).empty() ? otherwise : parse_int(trim(end), 1000, 9999);
    };
    if (ends.size() > 2 || trim(text).size() < 2) throw Error("{} is not of the form FROM-TO", excerpt(text));
    const Years years{year(ends.front(), 1000), year(ends.back(), 9999)};
    if (years.first > years.last) throw Error("{} is after {}", years.first, years.last);
    return years;
}

struct GameFilter {
    /// A name in any letter case and order of words, or enough of its words to tell it from the others.
    std::optional<std::string> player{};
    std::optional<Colour> colour{};  ///< The side that this player had.
    Years years{};
    std::optional<std::string> against{};  ///< The opponent, named as `player` is.

    /// An event's whole name. If no event has that name, every event that contains these words.
    std::optional<std::string> event{};

    std::optional<std::int64_t> import_number{};
    std::vector<std::int64_t> game_numbers{};  ///< If this is empty, any number will do.
};

/// A game with no result counts only among the games.
struct GameTally {
    std::int64_t games = 0;
    std::int64_t wins = 0;
    std::int64_t draws = 0;
    std::int64_t losses = 0;

    GameTally& operator+=(const GameTally& more) {
        games += more.games;
        wins += more.wins;
        draws += more.draws;
        losses += more.losses;
        return *this;
    }

    /// The number of games that have a result.
    [[nodiscard]] std::int64_t decided() const { return wins + draws + losses; }

    /// The score as a rounded percentage, with a draw as half a win.
    [[nodiscard]] std::optional<int> percent() const {
        if (decided() == 0) return std::nullopt;
        return static_cast<int>((100 * (2 * wins + draws) + decided()) / (2 * decided()));
    }

    [[nodiscard]] GameTally for_other_side() const { return {games, losses, draws, wins}; }
};

struct Continuation {
    Move move;
    GameTally tally;  ///< Results are for the filter's player. Without one, they are for the mover.
    bool is_by_opponent = false;  ///< The filter has a player, and this move was played against them.
};

struct Continuations {
    std::int64_t games = 0;  ///< All that reached the position, even if they ended there.

    std::string player{};  ///< The name of the filter's player, as it was first imported.

    /// The player's own moves come before their opponents', and then the most played comes first. Of moves
    /// that are mirror images of each other, one stands for all.
    std::vector<Continuation> moves{};
};

}  // namespace outflank
