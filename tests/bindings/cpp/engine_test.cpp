#include "outflank/engine.hpp"

#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

using Moves = std::vector<std::string>;

Engine engine_without_book() {
    Engine engine;
    engine.set("book", "off");
    engine.set("depth", "2");
    return engine;
}

TEST_CASE("the library plays a whole game, and takes a move back") {
    Engine engine = engine_without_book();
    CHECK(engine.legal_moves() == Moves{"d3", "c4", "f5", "e6"});
    const std::string start = engine.board();
    engine.play("F5");
    engine.undo();
    CHECK(engine.board() == start);
    while (!engine.legal_moves().empty()) engine.play(engine.best_move());
    CHECK(engine.hint().empty());
    engine.set_position("");
    CHECK(engine.board() == start);
    engine.set_position(forced_pass_game);
    CHECK(engine.legal_moves() == Moves{"pass"});
}

TEST_CASE("the library rates moves, solves, and answers when it is stopped") {
    Engine engine = engine_without_book();
    CHECK(engine.hint(100).size() == 4);
    std::stop_source stop;  // NOLINT(misc-const-correctness): libc++ has no const request_stop.
    stop.request_stop();
    CHECK(engine.solve(stop.get_token()).at(0).kind == "estimate");
    engine.set_position("--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X");
    const Engine::Hint best = engine.solve().at(0);
    CHECK(std::tie(best.move, best.score, best.kind, best.line.at(0)) == std::tuple("g7", 32, "exact", "g7"));
}

TEST_CASE("the library refuses bad input with its cause, and changes nothing") {
    Engine engine = engine_without_book();
    engine.play("f5");
    const std::string before = engine.board();
    CHECK_THROWS_WITH_AS(engine.play("z9"), Contains("not a move"), std::runtime_error);
    CHECK_THROWS_WITH(engine.play("a1"), Contains("flips no disc"));
    CHECK_THROWS_WITH(engine.set_position("d3d3"), Contains("move 2"));
    CHECK_THROWS_WITH(engine.set("depth", "deep"), Contains("depth"));
    CHECK_THROWS_WITH(std::ignore = engine.hint(0), Contains("at least one"));
    CHECK(engine.board() == before);
}

}  // namespace
}  // namespace outflank::test
