#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "tools/match/referee.hpp"

namespace outflank {

/// Holds a value for the first and for the second player of a pairing.
template <class Value>
using BySeat = std::array<Value, 2>;

/// Games 2n and 2n + 1, counted from 0, are a pair. The first player has Black in the first of them.
constexpr Colour colour_of_seat(std::size_t seat, std::uint64_t game) {
    return (game + seat) % 2 == 0 ? Colour::black : Colour::white;
}

/// What the statistics need to know of a game.
struct GameResult {
    std::uint64_t number = 0;
    int margin = 0;  ///< The first player's lead in discs.
    BySeat<Seconds> cpu_time{};
    BySeat<std::optional<Fault>> faults{};

    /// Equal games have equal hashes, in any orientation and by any order of their early moves.
    std::uint64_t game_hash = 0;
    std::size_t hashed_seat = 0;  ///< The hash describes the game from the side of this player.

    [[nodiscard]] static GameResult of(const PlayedGame& played, std::uint64_t number);

    /// Returns the same game with the players' seats exchanged.
    [[nodiscard]] GameResult with_seats_swapped() const;

    [[nodiscard]] int half_points() const {
        return 1 + static_cast<int>(margin > 0) - static_cast<int>(margin < 0);
    }
};

}  // namespace outflank
