#pragma once

#include <span>
#include <vector>

#include "engine/database/catalogue.hpp"
#include "engine/database/game_query.hpp"
#include "engine/database/opening_tree.hpp"
#include "engine/database/sqlite.hpp"
#include "engine/game/game.hpp"

namespace outflank {

/// Answers questions about the imported games. A position matches in any orientation and by any order of
/// moves. It is an Error if a filter names something that the database lacks, or a name fits several players.
class GameDatabase {
public:
    explicit GameDatabase(const std::filesystem::path& path, Seconds timeout = usual_patience);

    /// Whether the file is of an older version, which `open_for_writing` would migrate.
    [[nodiscard]] bool is_old() const;
    [[nodiscard]] bool is_empty() const;

    /// The moves are in the orientation of `board`.
    [[nodiscard]] Continuations continuations(Board board, const GameFilter& filter) const;

    /// A filter that has a player must have a colour too.
    [[nodiscard]] OpeningTree tree(const Game& root, const GameFilter& filter,
                                   const TreeLimits& limits) const;

    /// The games that reach `board`, or all of them, in the order of their import.
    [[nodiscard]] std::vector<std::int64_t> game_ids(std::optional<Board> board,
                                                     const GameFilter& filter) const;
    [[nodiscard]] Game game(std::int64_t id) const;

    // See catalogue.hpp.
    [[nodiscard]] std::vector<GameSummary> summaries(std::span<const std::int64_t> ids) const;
    [[nodiscard]] std::vector<PlayerRecord> players(std::string_view words = "", Years years = {}) const;
    [[nodiscard]] std::vector<ImportRecord> imports() const;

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
