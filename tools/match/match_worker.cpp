#include "tools/match/match_worker.hpp"

#include <utility>

#include <fmt/format.h>

namespace outflank {

MatchWorker::MatchWorker(const MatchPlan& plan, MatchLog& log, int thread, const std::stop_token& stop)
    : plan_(plan),
      context_{.patience = plan.patience, .meter = plan.meter, .stop = stop, .log = &log, .thread = thread},
      referee_(plan.solve_empties, plan.meter, stop),
      contestants_(plan.players.size()) {}

Contestant& MatchWorker::contestant(std::size_t player) {
    std::unique_ptr<Contestant>& made = contestants_[player];
    if (made) return *made;
    const PlayerSpec& spec = plan_.players[player];
    made = spec.program ? make_client(spec, context_) : make_own_contestant(spec, context_.stop);
    made->start();
    return *made;
}

PlayedGame MatchWorker::play(Game opening, BySeat<std::size_t> players, std::uint64_t number,
                             std::uint64_t seed) {
    ByColour<Contestant*> contestants;
    for (std::size_t seat = 0; seat < 2; ++seat) {
        const Colour colour = colour_of_seat(seat, number);
        contestants[colour] = &contestant(players[seat]);
        opening.info.names[colour] = plan_.players[players[seat]].shown_name();
        opening.info.time_controls[colour] = plan_.players[players[seat]].time_control;
    }
    MatchLog& log = *context_.log;
    if (log.is_open()) {
        log.write(context_.thread, "referee", LogEvent::note,
                  fmt::format("game {} starts: {} has Black, {} White", number + 1, opening.info.names.black,
                              opening.info.names.white));
    }
    PlayedGame played = referee_.play(std::move(opening), contestants, seed);
    if (log.is_open()) {
        std::string text =
            fmt::format("game {} ends {:+.0f} for Black", number + 1, played.game.info.result.value_or(0));
        if (played.penalty) text += fmt::format("; {}", describe_penalty(played));
        log.write(context_.thread, "referee", LogEvent::note, text);
    }
    return played;
}

}  // namespace outflank
