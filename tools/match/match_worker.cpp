#include "tools/match/match_worker.hpp"

#include <utility>

namespace outflank {

MatchWorker::MatchWorker(const MatchPlan& plan, const std::stop_token& stop)
    : plan_(plan), stop_(stop), referee_(plan.solve_empties, stop), contestants_(plan.players.size()) {}

Contestant& MatchWorker::contestant(std::size_t player) {
    std::unique_ptr<Contestant>& made = contestants_[player];
    if (made) return *made;
    const PlayerSpec& spec = plan_.players[player];
    const ClientContext context{.patience = plan_.patience, .stop = stop_};
    made = spec.program ? make_client(spec, context) : make_own_contestant(spec, stop_);
    return *made;
}

PlayedGame MatchWorker::play(Game opening, BySeat<std::size_t> players, std::uint64_t number,
                             std::uint64_t seed) {
    ByColour<Contestant*> contestants;
    for (std::size_t seat = 0; seat < 2; ++seat) {
        const Colour colour = colour_of_seat(seat, number);
        contestants[colour] = &contestant(players[seat]);
        opening.info.names[colour] = plan_.players[players[seat]].name;
        opening.info.time_controls[colour] = plan_.players[players[seat]].time_control;
    }
    return referee_.play(std::move(opening), contestants, seed);
}

}  // namespace outflank
