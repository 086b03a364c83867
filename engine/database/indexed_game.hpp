#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/board/symmetry.hpp"
#include "engine/database/game_query.hpp"

namespace outflank {

/// The part of a game that the indexes hold, which is enough to replay it.
struct IndexedGame {
    std::int64_t id;
    int year;
    std::optional<std::int64_t> outcome;
    Position start;
    std::string squares;
    ByColour<bool> is_players;  ///< Whether the filter's player had each colour.

    /// The number of moves that lead to a board with `empties` empty squares, if the game gets that far.
    [[nodiscard]] std::optional<std::size_t> moves_until(int empties) const;

    [[nodiscard]] Move move(std::size_t number) const;

    /// The position after `moves` moves, before any pass.
    [[nodiscard]] Position after(std::size_t moves) const;

    /// The moves with every forced pass, even one after the last move.
    [[nodiscard]] std::vector<Move> plies() const;
};

/// Finds a position in games by replaying them.
class PositionFinder {
public:
    explicit PositionFinder(Board board);

    struct Match {
        Move move;        ///< In the canonical orientation.
        GameTally tally;  ///< From the side of the filter's player. Without one, from the mover's.
        bool is_by_opponent;
    };

    [[nodiscard]] std::optional<Match> in(const IndexedGame& game) const;

private:
    Board key_;
    std::array<Bitboard, symmetries.size()> empties_{};
};

}  // namespace outflank
