#include "protocol/coach/why.hpp"

#include "engine/base/values.hpp"
#include "engine/player/roles.hpp"
#include "engine/query/review.hpp"

namespace outflank::coach {
namespace {

struct Subject {
    Position position;
    Move move;
};

Subject subject_at(const Game& game, std::size_t ply) {
    return {game.position_before(ply), game.plies()[ply].move};
}

Subject named_subject(const Game& game, std::string_view text) {
    if (is_digit(text.front())) return subject_at(game, ply_numbered(game, text));
    const std::optional<Move> move = to_move(text);
    if (!move) throw Error("{} is neither a square nor the number of a move", excerpt(text));
    for (std::size_t ply = 0; *move != Move::pass && ply < game.played().size(); ++ply) {
        if (game.plies()[ply].move == *move) return subject_at(game, ply);
    }
    if (game.position().board.is_over())
        throw Error("the game is over, and has no move {}", to_string(*move));
    // This refuses an illegal move, and finds the position after a forced pass that was left out.
    Game trial = game;
    trial.play({.move = *move});
    return subject_at(trial, trial.played().size() - 1);
}

Subject default_subject(Workspace& workspace, const std::stop_token& stop) {
    const Game& game = workspace.session().game();
    const std::optional<Colour> reader = reader_of(workspace);
    for (std::size_t ply = game.played().size(); ply-- > 0;) {
        const Subject subject = subject_at(game, ply);
        if (subject.move != Move::pass && (!reader || subject.position.mover == *reader)) return subject;
    }
    if (game.position().board.is_over()) throw Error("the game is over");
    const Limits limits = as_reviewer(workspace.adviser(game.position().mover)).limits;
    return {game.position(), workspace.analyse(limits, {.stop = stop}).moves.front().move};
}

}  // namespace

std::size_t ply_numbered(const Game& game, std::string_view number) {
    const int moves = game.move_number(game.plies().size()) - 1;
    if (moves == 0) throw Error("no move has been played");
    const int wanted = at_place("the move's number", [&] { return parse_int(number, 1, moves); });
    std::size_t ply = 0;
    while (game.move_number(ply + 1) <= wanted) ++ply;
    return ply;
}

std::optional<Explanation> judge(const Workspace& workspace, const Position& position, Move move,
                                 const std::stop_token& stop) {
    Game game(position);
    game.play({.move = move});
    // The session's searcher is not used, because a weak opponent would find these results in its table.
    Searcher searcher(workspace.settings().process);
    const Player adviser = workspace.adviser(position.mover);
    const std::optional<GameReview> review = review_with(searcher, game, {adviser, adviser}, {.stop = stop});
    if (!review) return std::nullopt;
    return explain(position, review->plies.front().played, review->plies.front().best);
}

Explanation why(Workspace& workspace, std::string_view text, const std::stop_token& stop) {
    const Subject subject =
        text.empty() ? default_subject(workspace, stop) : named_subject(workspace.session().game(), text);
    const std::optional<Explanation> explanation = judge(workspace, subject.position, subject.move, stop);
    if (!explanation) throw Error("the search was stopped");
    return *explanation;
}

std::optional<Colour> reader_of(const Workspace& workspace) {
    return workspace.use() == Use::play ? workspace.settings().terminal.human : std::nullopt;
}

}  // namespace outflank::coach
