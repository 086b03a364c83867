#include "tools/match/result.hpp"

#include <cmath>

#include "engine/base/random.hpp"
#include "engine/board/symmetry.hpp"

namespace outflank {
namespace {

/// Returns the position with half of the moves left, or else the nearest one that the game has.
Position halfway_position(const Game& game) {
    constexpr int halfway_empties = 30;
    Position position = game.start();
    for (const Ply& ply : game.plies()) {
        if (position.board.empty_count() <= halfway_empties) break;
        position = position.after(ply.move);
    }
    return position;
}

}  // namespace

GameResult GameResult::of(const PlayedGame& played, std::uint64_t number) {
    const auto for_black = static_cast<int>(std::lround(played.game.info.result.value_or(0)));
    GameResult result{.number = number,
                      .margin = colour_of_seat(0, number) == Colour::black ? for_black : -for_black};
    for (std::size_t seat = 0; seat < 2; ++seat) {
        const Colour colour = colour_of_seat(seat, number);
        result.cpu_time[seat] = played.cpu_time[colour];
        if (played.penalty && played.penalty->loser == colour)
            result.faults[seat] = played.penalty->forfeit.fault;
    }
    // Two games are the same if they meet at the halfway position, and also end alike.
    const Position halfway = halfway_position(played.game);
    const Position& last = played.game.position();
    const Board ending = last.mover == halfway.mover ? last.board : last.board.swapped();
    result.game_hash = derive_seed(canonical(halfway.board).hash(), canonical(ending).hash());
    result.hashed_seat = colour_of_seat(0, number) == halfway.mover ? 0 : 1;
    if (const std::optional<Penalty>& penalty = played.penalty) {
        const auto fault = static_cast<std::uint64_t>(penalty->forfeit.fault);
        result.game_hash =
            derive_seed(result.game_hash, 2 * fault + (penalty->loser == halfway.mover ? 1 : 0));
    }
    return result;
}

GameResult GameResult::with_seats_swapped() const {
    return {.number = number,
            .margin = -margin,
            .cpu_time = {cpu_time[1], cpu_time[0]},
            .faults = {faults[1], faults[0]},
            .game_hash = game_hash,
            .hashed_seat = 1 - hashed_seat};
}

}  // namespace outflank
