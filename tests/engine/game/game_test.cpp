#include "engine/records/transcript.hpp"
#include "engine/search/timing.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("an illegal move is refused by number and cause, and changes nothing") {
    Game game = parse_position("d3");
    const Position before = game.position();
    CHECK_THROWS_WITH(play_moves(game, "d4"), "move 2, d4: the square is occupied");
    CHECK_THROWS_WITH(play_moves(game, "a1"), "move 2, a1: the move flips no disc");
    CHECK_THROWS_WITH(game.play_as(Colour::black, {.move = square_at(2, 2)}), "move 2: it is white's turn");
    CHECK(game.position() == before);
    CHECK(game.plies().size() == 1);
}

TEST_CASE("a pass that is not forced is refused, and the message names the move") {
    CHECK_THROWS_WITH(std::ignore = parse_position("f5PA"), Contains("move 2"));
}

TEST_CASE("a forced pass may be left out, and is then taken back with the move after it") {
    Game game = parse_position(forced_pass_game);
    const Position stuck = game.position();
    REQUIRE(stuck.mover == Colour::white);
    REQUIRE(stuck.board.must_pass());
    const Ply a7{.move = square_at(0, 6)};
    CHECK_THROWS_WITH(game.play_as(Colour::white, a7), Contains("must pass"));
    CHECK_THROWS(game.play_as(Colour::black, {.move = square_at(0, 0)}));
    CHECK(game.position() == stuck);

    game.play_as(Colour::black, a7);
    const Position after = game.position();
    game.undo();
    CHECK(game.position() == stuck);
    game.redo();
    CHECK(game.position() == after);
}

TEST_CASE("one side stuck is not the end") {
    const Position position = parse_position("e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8").position();
    CHECK(position.mover == Colour::black);
    CHECK(position.board.must_pass());
    CHECK(position.board.swapped().moves() ==
          (bit(square_at(2, 2)) | bit(square_at(6, 2)) | bit(square_at(1, 3))));
}

TEST_CASE("replaying the recorded move keeps the rest of the record, and another drops it") {
    Game game = parse_position("f5d6c3");
    game.rewind();
    CHECK_THROWS(game.undo());
    play_moves(game, "f5");
    CHECK(format_moves(game.plies()) == "f5d6c3");
    play_moves(game, "f6");
    CHECK(format_moves(game.plies()) == "f5f6");
    CHECK_THROWS(game.redo());
}

TEST_CASE("a clock goes from main time into overtime, which renews itself") {
    Clock clock({.main = Seconds{2}, .overtime = Seconds{30}, .overtime_moves = 2});
    clock.spend(Seconds{3});
    CHECK(clock.remaining() == Seconds{29});
    CHECK(clock.moves_due() == 1);
    clock.spend(Seconds{10});
    CHECK(clock.remaining() == Seconds{30});
    clock.spend(Seconds{31});
    CHECK(clock.remaining() < Seconds{0});
}

TEST_CASE("a player who always takes the most that it may never loses on time") {
    const std::array<TimeControl, 5> controls{
        {{.main = Seconds{1}},
         {.main = Seconds{300}},
         {.main = Seconds{1}, .increment = Seconds{2}},
         {.overtime = Seconds{15}, .overtime_moves = 1},
         {.main = Seconds{2}, .overtime = Seconds{30}, .overtime_moves = 5}}};
    for (const TimeControl& control : controls) {
        Clock clock(control);
        for (int empties = 60; empties > 0; --empties) {
            const TimeShare share = share_of(clock, empties);
            REQUIRE(share.target > Seconds{0});
            REQUIRE(share.target <= share.most);
            clock.spend(share.most);
            REQUIRE(clock.remaining() > Seconds{0});
        }
    }
}

TEST_CASE("a short clock still has time for a stall of the machine at the end of the game") {
    for (const Seconds main : {Seconds{0.2}, Seconds{1}}) {
        Clock clock({.main = main});
        for (int empties = 60; empties > 0; empties -= 2) clock.spend(share_of(clock, empties).target);
        CHECK(clock.remaining() > Seconds{0.07});
    }
}

}  // namespace
}  // namespace outflank::test
