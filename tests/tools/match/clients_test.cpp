#include "tests/support/support.hpp"
#include "tools/match/clients/pacing.hpp"
#include "tools/match/clients/replies.hpp"

namespace outflank::test {
namespace {

TEST_CASE(
    "a result in Cassio's protocol is read as Edax writes it, and only for the position that was asked") {
    const Position position = Position{}.after(square_at(5, 4));
    const auto read = [&](std::string_view rest) {
        return to_cassio_result(fmt::format("{}, {}", cassio_position(position), rest), position);
    };
    const Ply exact =
        read("move d6, depth 5, @73%, W+2.00 <= v <= W+2.00, d6C3d3, node 580, time 0.007").value();
    CHECK((to_string(exact.move) == "d6" && exact.score == 2.0));
    CHECK(read("move D6, depth 5, @73%, B+2.50 <= v <= B+2.50, D6").value().score == -2.5);
    CHECK_FALSE(read("move d6, depth 5, @73%, W+2.00 <= v <= W+64.00, d6").value().score);
    CHECK_FALSE(read("move d6, depth 5, @73%, W1e300 <= v <= W1e300, d6").value().score);
    CHECK_FALSE(read("move ??, depth 5"));
    CHECK_FALSE(to_cassio_result(cassio_position({}) + ", move f5", position));
    CHECK_FALSE(to_cassio_result("", position));
}

TEST_CASE("XBoard's features, moves and thinking are read as Edax writes them") {
    const std::vector<XBoardFeature> features =
        read_xboard_features(R"(setboard=1 myname="Edax 4.6"  variants="reversi" done=1)");
    REQUIRE(features.size() == 4);
    CHECK((features[1].name == "myname" && features[1].value == "Edax 4.6"));
    CHECK((features[3].name == "done" && features[3].value == "1"));
    CHECK(read_xboard_features("ping=1 myname=\"never closed").at(1).value == "never closed");
    CHECK(read_xboard_features("ping=1 \x1b[2J=1 done=1").size() == 1);
    CHECK(read_xboard_move("P@f4") == square_at(5, 3));
    CHECK(read_xboard_move("@@@@") == Move::pass);
    CHECK_FALSE(read_xboard_move("e2e4"));
    CHECK(read_xboard_score("12 -300      4     100321 @73% d6 C3") == -3.0);
    CHECK_FALSE(read_xboard_score("12 games played"));
}

TEST_CASE("a paced engine's moves fit its clock, and use most of it") {
    for (const TimeControl control :
         {TimeControl{.main = Seconds{10}}, {.main = Seconds{1}, .increment = Seconds{2}}}) {
        Clock clock(control);
        for (int empties = 60; empties > 12; empties -= 2) {
            const Pace pace = pace_of(clock, std::nullopt, empties).value();
            CHECK((pace.usual <= pace.most && pace.most < clock.remaining()));
            clock.spend(pace.usual);
        }
        CHECK(clock.remaining() < 0.1 * (control.main + 24 * control.increment));
    }
    CHECK(pace_of(Clock({.main = Seconds{100}}), Seconds{1}, 40).value().most == Seconds{1});
    CHECK_FALSE(pace_of(std::nullopt, std::nullopt, 40));
}

}  // namespace
}  // namespace outflank::test
