#pragma once

#include <array>
#include <cmath>
#include <span>

#include "engine/board/random_square.hpp"
#include "tools/train/games.hpp"
#include "tools/train/kernels/search.hpp"

namespace outflank::trainer {

/// Departs from the search's move as two equal players would: at random, and seldom.
class EvenPlayers {
public:
    constexpr explicit EvenPlayers(std::uint64_t seed)
        : random_(seed),
          opening_length_(random_.chance(0.1) ? random_.between(14, 44) : random_.between(5, 13)),
          keep_close_(random_.chance(close_game_share)) {}

    OUTFLANK_ANY_DEVICE Square choose(Board board, Square best, double score, bool is_exact) {
        const bool slips =
            random_.chance(keep_close_ && score > clear_lead ? leader_slip_chance : slip_chance);
        const bool is_random = plies_played(board) < opening_length_ || (slips && !is_exact);
        return is_random ? random_square(moves_of(board), random_) : best;
    }

private:
    // A search spends most of its time in lines with bad moves, so the games need some too.
    static constexpr double slip_chance = 0.03;

    // Close games matter most. So in most games, a side that is far ahead plays random moves more often.
    static constexpr double close_game_share = 0.75;
    static constexpr double clear_lead = 10.0;
    static constexpr double leader_slip_chance = 0.25;

    Random random_;
    int opening_length_;
    bool keep_close_;
};

struct GameInPlay {
    EvenPlayers players;
    std::size_t length = 0;
    std::array<ScoredPly, most_plies> plies{};
};

/// Plays one ply of each game that is not over. An item is a game.
struct PlayChoices {
    std::span<const Choice> choices;
    bool are_exact;
    std::span<GameInPlay> games;
    std::span<Board> boards;

    OUTFLANK_ANY_DEVICE void operator()(std::size_t item) const {
        if (moves_of(boards[item]) == 0) return;
        GameInPlay& game = games[item];
        const auto [best, value] = choices[item];
        const Square move = game.players.choose(boards[item], best, value, are_exact);
        game.plies[game.length++] = {
            move, move != best, {static_cast<int>(std::rint(value * steps_per_disc))}};
        boards[item] = Successor::of(boards[item], move).board;
    }
};

}  // namespace outflank::trainer
