#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>

#include "engine/analysis/analysis.hpp"
#include "engine/game/position.hpp"
#include "engine/player/player.hpp"

namespace outflank {

/// A question about one position: which move would this player choose, or how does it rate the moves? Every
/// front end asks in this form, and a Searcher answers.
struct Query {
    Position position;
    const Player& player;
    Purpose purpose = Purpose::analyse;
    Limits limits = player.limits;
    int move_count = 1;            ///< How many of the best moves to rate.
    Bitboard among = all_squares;  ///< The moves to choose from. Unless the mover must pass, one is legal.
    double komi = 0;               ///< The discs that Black gives White.
    const Game* game = nullptr;  ///< The game that led to the position, if it is known. `adaptive` reads it.
};

/// How a caller follows a query and cuts it short. A stopped query still answers, with the best that it has.
struct SearchCallbacks {
    std::stop_token stop{};
    std::function<void(const SearchResult&)> on_progress{};  ///< Called after each iteration.
    std::atomic<std::uint64_t>* node_count = nullptr;        ///< A running count, for another thread to read.
    ValueListener on_value{};  ///< Called in place of `on_progress` while a game is reviewed.
};

/// The query for the move that `player` would play, with `clock` as its time for the rest of the game.
[[nodiscard]] Query move_query(const Position& position, const Player& player,
                               const std::optional<Clock>& clock = std::nullopt);

/// The list is just the pass if that is forced, and empty once the game is over.
[[nodiscard]] std::vector<Move> legal_moves(Board board);

}  // namespace outflank
