#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/database/game_query.hpp"
#include "engine/game/game.hpp"

/// The lines that some games follow from one position on.
namespace outflank {

class MoveCounter;

struct TreeLimits {
    int moves = 12;  ///< How far a line goes from the root. Passes are not counted.

    /// A move that was played in fewer games is left out. The default is a twentieth of the games, and at
    /// least 2 once there are ten games.
    std::optional<std::int64_t> fewest_games{};
};

/// One move of a tree. Its parent and its transposition are indexes into the tree's branches.
struct TreeBranch {
    Game line;        ///< It starts with the root's moves, and ends with this one.
    GameTally tally;  ///< The games with this move in this position, by any order of the earlier moves.
    std::optional<std::size_t> parent;
    std::optional<std::size_t> transposition{};  ///< The earlier branch that leads to the same position.

    [[nodiscard]] Move move() const { return line.played().back().move; }
    [[nodiscard]] const Position& before() const { return line.position_before(line.played().size() - 1); }
};

struct OpeningTree {
    std::string player;  ///< Empty if the games are not one player's.
    Colour side;         ///< Whose results the tallies give: the player's colour, or else Black.
    GameTally tally{};   ///< The games that go on from the root.
    std::int64_t fewest_games = 1;

    /// Depth first, with the most played move first. A transposition has no branches of its own.
    std::vector<TreeBranch> branches{};
};

/// `colour` is that of the counter's player, if it has one. It is an Error if the tree is too large to read.
[[nodiscard]] OpeningTree grow_tree(const MoveCounter& counter, const Game& root,
                                    std::optional<Colour> colour, const TreeLimits& limits);

/// The branches, of two games or more, whose score is at least ten points of a hundred below the whole
/// tree's. The one that cost the most points comes first, and none continues another.
[[nodiscard]] std::vector<std::size_t> weak_branches(const OpeningTree& tree);

}  // namespace outflank
