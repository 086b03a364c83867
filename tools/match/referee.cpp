#include "tools/match/referee.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/random.hpp"
#include "engine/player/roles.hpp"

namespace outflank {
namespace {

/// The player's margin is added to its clock once. An overrun is then paid back from later increments, and
/// the margin cannot be spent again on every move.
std::optional<Clock> clock_with_margin(std::optional<TimeControl> control, const Contestant& player) {
    if (!control) return std::nullopt;
    control->main += player.margin();
    return Clock(*control);
}

std::optional<Clock> as_player_sees(const std::optional<Clock>& clock, const Contestant& player) {
    if (!clock) return std::nullopt;
    return Clock({.main = std::max(clock->remaining() - player.margin(), Seconds{0}),
                  .increment = clock->control().increment});
}

void take_turn(Game& game, Contestant& player, std::optional<Clock>& clock, Meter meter) {
    const Seconds cpu_before = meter == Meter::cpu ? player.cpu_time() : Seconds{0};
    const Stopwatch stopwatch;
    Ply ply = player.move(game, as_player_sees(clock, player));
    ply.time =
        meter == Meter::cpu ? std::max(player.cpu_time() - cpu_before, Seconds{0}) : stopwatch.elapsed();
    if (clock) clock->spend(*ply.time);
    if (clock && clock->remaining() < Seconds{0}) {
        throw Forfeit{Fault::time, fmt::format("it overran its clock by {:.3f} s",
                                               (player.margin() - clock->remaining()).count())};
    }
    try {
        game.play(ply);
    } catch (const Error& error) {
        throw Forfeit{Fault::illegal, error.what()};
    }
}

}  // namespace

std::string describe_penalty(const PlayedGame& played) {
    const auto& [loser, forfeit] = played.penalty.value();
    return fmt::format("{} forfeits ({}): {}", played.game.info.names[loser], to_string(forfeit.fault),
                       forfeit.detail);
}

Referee::Referee(int solve_empties, Meter meter, std::stop_token stop)
    : solve_empties_(solve_empties), meter_(meter), stop_(std::move(stop)) {}

PlayedGame Referee::play(Game opening, ByColour<Contestant*> players, std::uint64_t seed) {
    PlayedGame played{.game = std::move(opening)};
    Game& game = played.game;
    ByColour<std::optional<Clock>> clocks;
    ByColour<bool> has_started;
    Colour on_turn = Colour::black;
    try {
        for (const Colour colour : both_colours) {
            on_turn = colour;
            clocks[colour] = clock_with_margin(game.info.time_controls[colour], *players[colour]);
            players[colour]->start_game(game, derive_seed(seed, static_cast<std::uint64_t>(colour)));
            has_started[colour] = true;
        }
        while (!game.position().board.is_over()) {
            on_turn = game.position().mover;
            if (game.position().board.empty_count() <= solve_empties_) {
                play_out(game);
            } else if (game.position().board.moves() == 0) {
                game.play({.move = Move::pass});
            } else {
                take_turn(game, *players[on_turn], clocks[on_turn], meter_);
            }
        }
        game.info.result = game.position().result().value;
    } catch (Forfeit& forfeit) {
        game.info.result = on_turn == Colour::black ? -best_result.value : best_result.value;
        game.info.ending = forfeit.fault == Fault::time ? Ending::timed_out : Ending::resigned;
        played.penalty = {.loser = on_turn, .forfeit = std::move(forfeit)};
    }
    for (const Colour colour : both_colours) {
        if (has_started[colour]) played.cpu_time[colour] = players[colour]->cpu_time();
    }
    if (played.penalty) players[on_turn]->discard();
    return played;
}

void Referee::play_out(Game& game) {
    const Player exact = as_solver({}, ScoreKind::exact);
    solver_.new_game();
    const SearchResult result =
        solver_.answer({.position = game.position(), .player = exact}, {.stop = stop_});
    if (stop_.stop_requested()) throw Abandoned{};
    game.play({.move = result.moves.front().move});
    for (const Move move : result.moves.front().pv) game.play({.move = move});
}

}  // namespace outflank
