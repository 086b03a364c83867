#include "tools/match/result.hpp"

#include <cmath>

#include "engine/base/random.hpp"

namespace outflank {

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
    result.fingerprint = played.game.start().board.hash() + number % 2;
    for (const Ply& ply : played.game.plies())
        result.fingerprint = Random(result.fingerprint + index(ply.move)).next();
    return result;
}

}  // namespace outflank
