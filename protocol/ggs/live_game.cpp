#include "protocol/ggs/live_game.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>

#include <fmt/chrono.h>

namespace outflank::ggs {
namespace {

/// The moves of a `join`. If they do not lead to its board, the game goes on from that board without them.
Game replay(const GameReport& join) {
    if (join.start) {
        try {
            Game game(join.start->position);
            for (const Ply& ply : join.plies) {
                if (ply.move == Move::none) break;
                game.play_recorded(game.position().mover, ply);
            }
            if (game.position() == join.now.position) return game;
        } catch (const Error&) {
            // Playing on matters more than the record.
        }
    }
    return Game(join.now.position);
}

/// A first `join` shows only what is left, so a clock that has just started has lost a second to rounding.
ByColour<std::optional<TimeControl>> time_controls_of(const GameReport& join) {
    ByColour<TimeControl> clocks = join.start.value_or(join.now).clocks;
    const Colour mover = join.now.position.mover;
    if (!join.start && clocks[mover].main != clocks[other(mover)].main) clocks[mover].main += Seconds{1};
    return {clocks.black, clocks.white};
}

}  // namespace

LiveGame::LiveGame(const GameReport& join, const std::string& login, Seconds now)
    : game_(replay(join)),
      colour_(join.now.names.black == login ? Colour::black : Colour::white),
      awaits_bids_(join.now.awaits_bids),
      clock_(join.now.clocks[colour_]),
      reported_at_(now) {
    game_.info = {.place = "GGS/os",
                  .date = fmt::format("{:%Y-%m-%d %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr))),
                  .names = join.now.names,
                  .time_controls = time_controls_of(join),
                  .komi = join.komi,
                  .ratings = join.now.ratings};
}

void LiveGame::follow(const GameReport& update, Seconds now) {
    const Position before = game_.position();
    if (update.now.position == before) return;
    // The opponent spelt the move, so only the server's board is trusted.
    const Bitboard filled = before.board.empties() & ~update.now.position.board.empties();
    Ply ply = update.plies.back();
    ply.move = filled == 0 ? Move::pass : *Squares(filled).begin();
    Game next = game_;
    next.play_recorded(before.mover, ply);
    if (awaits_bids_ || next.position() != update.now.position)
        throw Error("the board does not follow from the one before");
    game_ = std::move(next);
    if (thought_ && ply.time) {
        // One slow move raises the allowance at once, and it falls back slowly.
        const Seconds lag = std::clamp(*ply.time - *thought_, Seconds{0.01}, Seconds{2});
        lag_ += (lag - lag_) * (lag > lag_ ? 0.5 : 0.1);
    }
    thought_.reset();
    clock_ = update.now.clocks[colour_];
    reported_at_ = now;
}

bool LiveGame::wants_move() const {
    return !thought_ && !game_.position().board.is_over() &&
           (awaits_bids_ || game_.position().mover == colour_);
}

Clock LiveGame::clock_at(Seconds now) const {
    const int moves_left = (game_.position().board.empty_count() + 1) / 2;
    const Seconds left = clock_.main - (now - reported_at_) - moves_left * lag_;
    return Clock({.main = std::max(left, Seconds{0}), .increment = clock_.increment});
}

Game LiveGame::record(const std::string& name, std::optional<double> score) const {
    Game game = game_;
    if (!score) return game;
    GameInfo& info = game.info;
    // The score is shown with two decimals and the komi with three, but together they are whole discs.
    info.result = static_cast<double>(std::lround(info.komi + (info.names.black == name ? *score : -*score)));
    if (!game.position().board.is_over()) info.ending = Ending::resigned;
    if (has_timed_out_) info.ending = Ending::timed_out;
    return game;
}

}  // namespace outflank::ggs
