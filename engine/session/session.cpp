#include "engine/session/session.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/player/roles.hpp"
#include "engine/strategy/registry.hpp"

namespace outflank {

void Session::new_game(Game game) {
    resume_game(std::move(game));
    searcher_.new_game();
    set_time_control(time_control_);
    last_hint_.reset();
    last_choice_.reset();
}

void Session::resume_game(Game game) {
    game_ = std::move(game);
    knows_game_ = true;
    passes_after_end_ = 0;
}

void Session::play(std::optional<Colour> colour, const Ply& ply) {
    const bool was_over = game_.position().board.is_over();
    if (colour) {
        game_.play_as(*colour, ply);
    } else {
        game_.play(ply);
    }
    if (was_over) ++passes_after_end_;
}

void Session::undo(std::optional<Colour> until_turn_of) {
    do {
        if (passes_after_end_ > 0) {
            --passes_after_end_;
        } else {
            game_.undo();
        }
    } while (until_turn_of && !has_move(*until_turn_of) && !game_.played().empty());
}

void Session::redo(std::optional<Colour> until_turn_of) {
    game_.redo();
    while (until_turn_of && !has_move(*until_turn_of) && !game_.at_end()) game_.redo();
}

bool Session::has_move(Colour colour) const {
    return game_.position().mover == colour && game_.position().board.moves() != 0;
}

void Session::set_time_control(std::optional<TimeControl> control) {
    time_control_ = control;
    clocks_ = {};
    if (control) clocks_ = {Clock(*control), Clock(*control)};
}

void Session::set_time_left(Colour colour, Seconds remaining, int moves_due) {
    std::optional<Clock>& clock = clocks_[colour];
    if (!clock) clock.emplace(TimeControl{.main = remaining});
    clock->correct(remaining, moves_due);
}

Query Session::turn_query(Colour colour, const Player& player) const {
    return move_query(game_.turn_of(colour), player, clocks_[colour]);
}

SearchResult Session::ask(const Query& query, const SearchCallbacks& callbacks) {
    Query in_game = query;
    in_game.game = &game_;
    SearchResult result = searcher_.answer(in_game, callbacks);
    std::optional<Choice>& last = query.purpose == Purpose::play ? last_choice_ : last_hint_;
    if (!query.position.board.is_over()) last = {query.position, query.limits, result.moves.front().move};
    return result;
}

Move Session::generate(Colour colour, const Player& player, const SearchCallbacks& callbacks) {
    const Stopwatch stopwatch;
    const SearchResult result = ask(turn_query(colour, player), callbacks);
    const RatedMove& best = result.moves.front();
    const Seconds time = stopwatch.elapsed();
    const std::optional<double> discs = model_of(player.strategy) ? std::optional(best.score) : std::nullopt;
    play(colour, {.move = best.move, .score = discs, .time = time});
    if (std::optional<Clock>& clock = clocks_[colour]) clock->spend(time);
    return best.move;
}

Move Session::accept() {
    if (!last_hint_ || last_hint_->position != game_.position())
        throw Error("there is no hint for this position");
    play(std::nullopt, {.move = last_hint_->move});
    return last_hint_->move;
}

void Session::ponder(const ByColour<Player>& players, const std::stop_token& stop) {
    if (!last_choice_) return;
    const Player& player = players[last_choice_->position.mover];
    if (!player.ponder || !is_learned(player.strategy)) return;
    const Position next = last_choice_->position.after(last_choice_->move);
    // A caller may play the chosen move only later, so the game may still stand before it.
    if (position() != next && position() != last_choice_->position) return;

    // Searching the opponent's position one ply deeper leaves our likeliest next position in the table.
    const Limits limits{.depth = std::min(player.limits.depth.value_or(greatest_depth) + 1, greatest_depth),
                        .exact_empties = player.limits.exact_empties,
                        .wld_empties = player.limits.wld_empties};
    const Player analyst = as_analyst(player);
    std::ignore = searcher_.answer(
        {.position = next, .player = analyst, .purpose = Purpose::play, .limits = limits}, {.stop = stop});
}

}  // namespace outflank
