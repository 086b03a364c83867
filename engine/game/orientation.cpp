#include "engine/game/orientation.hpp"

namespace outflank {

Game turned(const Game& game, Symmetry turn) {
    Game result(Position{turn(game.start().board), game.start().mover});
    for (Ply ply : game.plies()) {
        ply.move = turn(ply.move);
        result.play(ply);
    }
    result.info = game.info;
    for (Annotation& annotation : result.info.annotations) {
        for (Move& move : annotation.better_line) move = turn(move);
    }
    return result;
}

std::optional<Symmetry> turn_to_f5(const Game& game) {
    if (game.plies().empty() || game.start().mover != Colour::black) return std::nullopt;
    for (const Symmetry& turn : symmetries) {
        if (turn(game.start().board) == start_board && turn(game.plies().front().move) == square_at(5, 4))
            return turn;
    }
    return std::nullopt;
}

}  // namespace outflank
