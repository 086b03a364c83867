#include "protocol/ggs/move_finder.hpp"

#include <memory>
#include <utility>

#include "engine/strategy/registry.hpp"

namespace outflank::ggs {

MoveFinder::MoveFinder(Workspace& workspace, ServerLink& link, LiveGames& games, OnMove on_move)
    : workspace_(workspace), link_(link), games_(games), on_move_(std::move(on_move)) {
    // The weights and the book are loaded before any clock runs.
    for (const Colour colour : both_colours) workspace.session().searcher().prepare(workspace.player(colour));
}

void MoveFinder::attend() {
    const auto urgent = most_urgent();
    if (!is_busy_) {
        if (urgent != games_.end()) think(urgent->first, urgent->second);
    } else if (turn_ ? !is_still_wanted(*turn_) : urgent != games_.end() || games_.empty()) {
        stop_.request_stop();
    }
}

LiveGames::iterator MoveFinder::most_urgent() {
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

bool MoveFinder::is_still_wanted(const Turn& turn) const {
    const auto game = games_.find(turn.game_id);
    return game != games_.end() && game->second.wants_move() && game->second.awaits_bids() == turn.is_bid &&
           game->second.game().position() == turn.position;
}

void MoveFinder::think(const std::string& game_id, const LiveGame& game) {
    is_busy_ = true;
    turn_ = {game_id, game.game().position(), game.awaits_bids()};
    stop_ = {};
    const auto best = std::make_shared<RatedMove>();
    link_.run_in_background(
        [this, best, played = game.game(), clock = game.clock_at(link_.now()), stop = stop_.get_token()] {
            const Position& position = played.position();
            Query query = move_query(position, workspace_.player(position.mover), clock);
            query.komi = played.info.komi;
            workspace_.session().resume_game(played);
            *best = workspace_.session().ask(query, {.stop = stop}).moves.front();
            // The score is also the bid of a komi game, so a score that is not in discs must not be sent.
            if (!model_of(query.player.strategy)) best->score = 0;
        },
        [this, best] {
            is_busy_ = false;
            const Turn turn = *std::exchange(turn_, std::nullopt);
            if (!stop_.stop_requested()) {
                games_.at(turn.game_id).note_move_sent(link_.now());
                on_move_(turn.game_id, {.move = best->move, .score = best->score});
            }
            attend();
            if (!is_busy_ && !games_.empty()) ponder();
        });
}

void MoveFinder::ponder() {
    is_busy_ = true;
    stop_ = {};
    link_.run_in_background(
        [this, stop = stop_.get_token()] {
            workspace_.session().ponder(workspace_.settings().players, stop);
        },
        [this] {
            is_busy_ = false;
            attend();
        });
}

}  // namespace outflank::ggs
