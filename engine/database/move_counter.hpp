#pragma once

#include <string>
#include <vector>

#include "engine/database/indexed_game.hpp"
#include "engine/database/sqlite.hpp"

namespace outflank {

/// Counts the moves that were played in the games that pass one filter, for any number of positions. The
/// caller should hold a transaction, so that all counts are of one state.
class MoveCounter {
public:
    MoveCounter(const sqlite::Connection& database, const GameFilter& filter);

    /// The name of the filter's player, or nothing.
    [[nodiscard]] const std::string& player() const { return player_; }

    /// The moves are in the orientation of `board`.
    [[nodiscard]] Continuations at(Board board) const;

private:
    const sqlite::Connection* database_;
    Years years_;
    std::string player_;
    bool replays_games_;  ///< If false, the counts come from `visits` and `tallies`.
    std::vector<IndexedGame> games_;
};

}  // namespace outflank
