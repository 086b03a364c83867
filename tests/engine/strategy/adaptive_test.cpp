#include "engine/player/levels.hpp"
#include "engine/query/job.hpp"
#include "engine/session/session.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

Player adaptive_player() {
    return {.strategy = {.name = "adaptive"}, .seed = 1};
}

Player player_at_level(int level) {
    Player player{.seed = 1};
    apply_level(player, level);
    return player;
}

/// Plays on until so many squares are empty. `adaptive` has Black.
void play_against_adaptive(Session& session, const Player& white, int empties) {
    while (!session.position().board.is_over() && session.position().board.empty_count() > empties) {
        const Colour mover = session.position().mover;
        session.generate(mover, mover == Colour::black ? adaptive_player() : white);
    }
}

TEST_CASE("a player usually beats adaptive by playing better than before") {
    Session session({.hash_mebibytes = 1});
    int wins = 0;
    for (int game = 0; game < 8; ++game) {
        session.new_game(Game());
        play_against_adaptive(session, player_at_level(2), 30);
        play_against_adaptive(session, player_at_level(8), 0);
        wins += session.position().result() < Discs{0} ? 1 : 0;
    }
    CHECK(wins >= 6);
}

TEST_CASE("without a session, adaptive gives more to an opponent whose moves so far were worse") {
    Searcher searcher;
    const auto score_of_move = [&](const Game& game) {
        const AnalysisJob job{.operation = Operation::move,
                              .game = game,
                              .players = std::make_shared<ByColour<Player>>(
                                  ByColour<Player>{adaptive_player(), adaptive_player()}),
                              .resources = {.hash_mebibytes = 1},
                              .seed = 1};
        return run_job(searcher, job).result.moves.at(0).score;
    };
    double after_bad_moves = 0;
    double after_dealt_moves = 0;
    Session session({.hash_mebibytes = 1});
    for (int i = 0; i < 6; ++i) {
        session.new_game(Game());
        play_against_adaptive(session, player_at_level(0), 30);
        Game game = session.game();
        after_bad_moves += score_of_move(game);
        // Dealt moves are nobody's fault.
        game.info.dealt_moves = 29;
        after_dealt_moves += score_of_move(game);
    }
    CHECK(after_bad_moves < after_dealt_moves);
}

TEST_CASE("however far ahead it is, adaptive takes a corner that is clearly best") {
    Searcher searcher({.hash_mebibytes = 1});
    const Player player = adaptive_player();
    Random random(36);
    for (int corners = 0; corners < 10;) {
        const Position position{.board = random_board(random, 30)};
        if ((position.board.moves() & corner_squares) == 0 || count(position.board.moves()) < 2) continue;
        const auto rated = searcher.answer({.position = position, .player = player, .move_count = 2}).moves;
        if (!contains(corner_squares, rated[0].move) || rated[0].score - rated[1].score < 3) continue;
        ++corners;
        CHECK(contains(corner_squares, searcher.answer(move_query(position, player)).moves.at(0).move));
    }
}

}  // namespace
}  // namespace outflank::test
