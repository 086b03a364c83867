#include "tools/cli/repertoire_report.hpp"

#include "engine/base/utf8.hpp"
#include "protocol/report/json.hpp"
#include "protocol/report/study_report.hpp"

namespace outflank::cli {
namespace {

/// The number of the last move that led to a position of the repertoire, or 0 if none did.
int last_move_within(const Repertoire& repertoire, const Game& game) {
    std::size_t plies = game.played().size();
    while (plies > 0 && !repertoire.contains(game.position_before(plies).board)) --plies;
    return game.move_number(plies) - 1;
}

}  // namespace

std::string repertoire_check_as_text(const Repertoire& repertoire, const Game& game) {
    if (const std::optional<Departure> departure = last_departure(repertoire, game)) {
        return fmt::format("{} left the repertoire at move {} with {}; the line was {}",
                           one_line(player_name(game, game.position_before(departure->ply).mover)),
                           game.move_number(departure->ply), to_string(game.plies()[departure->ply].move),
                           describe_lines(departure->lines));
    }
    const int followed = last_move_within(repertoire, game);
    if (followed == 0) return "no move of the game is in the repertoire";
    return fmt::format("nobody left the repertoire; the game followed it up to move {}", followed);
}

json::Value repertoire_check_as_json(const Repertoire& repertoire, const Game& game) {
    json::Value check{{"followed", last_move_within(repertoire, game)}, {"left", nullptr}};
    const std::optional<Departure> departure = last_departure(repertoire, game);
    if (!departure) return check;
    json::Value expected = json::Value::array();
    for (const Repertoire::Line& line : departure->lines) expected.push_back(to_string(line.moves.front()));
    const Colour mover = game.position_before(departure->ply).mover;
    check["left"] = {{"number", game.move_number(departure->ply)},
                     {"colour", to_string(mover)},
                     {"player", player_name(game, mover)},
                     {"move", to_string(game.plies()[departure->ply].move)},
                     {"expected", expected}};
    return check;
}

}  // namespace outflank::cli
