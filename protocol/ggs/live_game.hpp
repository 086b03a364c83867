#pragma once

#include <optional>
#include <string>

#include "protocol/ggs/notation.hpp"

namespace outflank::ggs {

/// One of our games, as the server has reported it so far.
class LiveGame {
public:
    /// Starts from a `join`, which must have `login` as a player.
    LiveGame(const GameReport& join, const std::string& login, Seconds now);

    /// Follows an `update`. One that does not fit the game is an Error, and changes nothing.
    void follow(const GameReport& update, Seconds now);

    [[nodiscard]] const Game& game() const { return game_; }
    [[nodiscard]] bool awaits_bids() const { return awaits_bids_; }

    /// Whether the server is waiting for our move or our bid.
    [[nodiscard]] bool wants_move() const;

    /// The clock to think by. It leaves time for every later move to cross the network, and never counts on
    /// the extension, which on the usual clock comes only once the game is lost.
    [[nodiscard]] Clock clock_at(Seconds now) const;

    void note_move_sent(Seconds now) { thought_ = now - reported_at_; }
    void note_timeout() { has_timed_out_ = true; }

    /// The game for saving. `score` is the server's verdict for the player `name`, after komi.
    [[nodiscard]] Game record(const std::string& name, std::optional<double> score) const;

private:
    Game game_;
    Colour colour_;
    bool awaits_bids_;
    bool has_timed_out_ = false;
    TimeControl clock_;
    Seconds reported_at_;
    std::optional<Seconds> thought_;  ///< How long our move took, until the server has repeated it.
    Seconds lag_{0.05};               ///< What the server charges for a move, beyond our thinking.
};

}  // namespace outflank::ggs
