#include "engine/session/session.hpp"

#include "engine/records/transcript.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("undo takes back one ply, or goes back to where a colour had a choice") {
    Session session;
    session.new_game(parse_position(std::string(forced_pass_game) + "a7"));
    const std::size_t plies = session.game().played().size();
    session.undo();
    CHECK(session.game().played().size() == plies - 1);
    session.undo(Colour::white);
    CHECK(session.game().played().size() == plies - 4);
    session.redo(Colour::black);
    CHECK(session.game().played().size() == plies - 3);
}

TEST_CASE("pondering spares the next search some of its work") {
    // One move would be luck: the opponent may not play what was expected.
    const auto nodes_of_next_moves = [](bool ponders) {
        const ByColour<Player> players{{.limits = {.depth = 14}, .book = {.is_on = false}, .ponder = ponders},
                                       {.limits = {.depth = 15}, .book = {.is_on = false}}};
        Session session;
        Session opponent;
        std::uint64_t nodes = 0;
        for (const std::size_t plies : {12U, 16U, 20U, 24U}) {
            session.new_game(parse_position(example_moves.substr(0, 2 * plies)));
            session.generate(Colour::black, players.black);
            session.ponder(players, {});
            opponent.new_game(session.game());
            session.play(Colour::white, {.move = opponent.generate(Colour::white, players.white)});
            nodes += session.ask(move_query(session.position(), players.black)).nodes;
        }
        return nodes;
    };
    CHECK(nodes_of_next_moves(true) < nodes_of_next_moves(false) * 2 / 3);
}

}  // namespace
}  // namespace outflank::test
