#pragma once

#include <functional>
#include <vector>

#include "engine/database/game_query.hpp"
#include "engine/database/sqlite.hpp"
#include "engine/game/game.hpp"

namespace outflank {

/// Answers questions about the imported games. A position matches in any orientation and by any order of
/// moves. It is an Error if a filter's player matches no name, or several.
class GameDatabase {
public:
    explicit GameDatabase(const std::filesystem::path& path, Seconds timeout = usual_patience);

    /// Whether the file is of an older version, which a GameImporter would migrate.
    [[nodiscard]] bool is_old() const;

    /// The moves are in the orientation of `board`.
    [[nodiscard]] Continuations continuations(Board board, const GameFilter& filter) const;

    /// The games that reach `board`, or all of them, in the order of their import.
    [[nodiscard]] std::vector<std::int64_t> game_ids(std::optional<Board> board,
                                                     const GameFilter& filter) const;
    [[nodiscard]] Game game(std::int64_t id) const;

    /// The distinct positions that have `empties` empty squares and a move to make.
    [[nodiscard]] std::vector<Position> positions(int empties, const GameFilter& filter) const;

private:
    sqlite::Connection database_;
    std::int64_t version_;
};

/// Opens the database for one look-up. This is what a session's FilePolicy is given.
[[nodiscard]] Continuations look_up_games(const std::filesystem::path& path, Board board,
                                          const GameFilter& filter, Seconds timeout);

}  // namespace outflank
