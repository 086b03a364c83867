#include "protocol/ggs/player.hpp"

#include <memory>
#include <utility>

namespace outflank::ggs {

Player::Player(Session& session, ServerLink& link, LiveGames& games, OnMove on_move)
    : session_(session),
      link_(link),
      games_(games),
      on_move_(std::move(on_move)),
      // This also loads the strategies and the book, before any clock runs.
      scores_in_discs_{session.is_learned(Colour::black), session.is_learned(Colour::white)} {}

void Player::attend() {
    const auto urgent = most_urgent();
    if (!is_busy_) {
        if (urgent != games_.end()) think(urgent->first, urgent->second);
    } else if (turn_ ? !is_still_wanted(*turn_) : urgent != games_.end() || games_.empty()) {
        stop_.request_stop();
    }
}

LiveGames::iterator Player::most_urgent() {
    const auto time_left = [now = link_.now()](LiveGames::iterator game) {
        return game->second.clock_at(now).remaining();
    };
    auto urgent = games_.end();
    for (auto game = games_.begin(); game != games_.end(); ++game) {
        if (game->second.wants_move() && (urgent == games_.end() || time_left(game) < time_left(urgent)))
            urgent = game;
    }
    return urgent;
}

bool Player::is_still_wanted(const Turn& turn) const {
    const auto game = games_.find(turn.game_id);
    return game != games_.end() && game->second.wants_move() && game->second.awaits_bids() == turn.is_bid &&
           game->second.game().position() == turn.position;
}

void Player::think(const std::string& game_id, const LiveGame& game) {
    is_busy_ = true;
    turn_ = {game_id, game.game().position(), game.awaits_bids()};
    stop_ = {};
    const auto best = std::make_shared<RatedMove>();
    link_.run_in_background(
        [this, best, position = turn_->position, clock = game.clock_at(link_.now()),
         komi = game.game().info.komi, stop = stop_.get_token()] {
            session_.resume_game(Game(position));
            *best = session_.choose_at(position, clock, {.stop = stop}, komi).moves.front();
        },
        [this, best] {
            is_busy_ = false;
            const Turn turn = *std::exchange(turn_, std::nullopt);
            if (!stop_.stop_requested()) {
                games_.at(turn.game_id).note_move_sent(link_.now());
                // The score is also the bid of a komi game, so one in other units must not be sent.
                const double score = scores_in_discs_[turn.position.mover] ? best->score : 0;
                on_move_(turn.game_id, {.move = best->move, .score = score});
            }
            attend();
            if (!is_busy_ && !games_.empty()) ponder();
        });
}

void Player::ponder() {
    is_busy_ = true;
    stop_ = {};
    link_.run_in_background([this, stop = stop_.get_token()] { session_.ponder(stop); },
                            [this] {
                                is_busy_ = false;
                                attend();
                            });
}

}  // namespace outflank::ggs
