#include "tests/program/match/matches.hpp"
#include "tools/match/clients/pacing.hpp"

namespace outflank::test {
namespace {

/// Plays a game with the mock, and returns the report and the log.
std::string nboard_game(std::string_view name, std::string_view manner, std::string_view fields) {
    return output_of(fmt::format(
        R"(MOCK_NAME={} outflank match --player 'command=mock_engine nboard {},protocol=nboard,{}' \
        --player max-diff --games 1 --margin 1000 --log log --json 2>&1; cat log)",
        name, manner, fields));
}

TEST_CASE("NTest is stopped when its time for a move is up, and is sent no fraction of a second") {
    for (const std::string_view limit : {"clock=0.3+0.001", "move-time=0.005", "clock=0.3,depth=20"}) {
        CAPTURE(limit);
        const std::string out = nboard_game("Ntest60", "obedient", limit);
        CHECK(has(out, R"("forfeits":[0,0])"));
        CHECK(lines_with(out, "reads no clock").size() == 1);
        CHECK(lines_with(out, "< ping").size() >= lines_with(out, "< go").size() + 2);
        CHECK_FALSE(has(out, "0:00."));
    }
}

TEST_CASE("an engine that may read its clock gets the fractions, and is left to think") {
    const std::string out = nboard_game("Outflank", "quick", "clock=2.5+0.25");
    CHECK(has(out, "TB[0:02.500/0:00.250/0:00]"));
    CHECK(lines_with(out, "< ping").size() == 2);
    CHECK(has(nboard_game("Mock", "quick", "clock=2.5,depth=4"), "TB[0:02.500/"));
    CHECK(has(nboard_game("Mock", "quick", "clock=2.5,depth=4,fractions=off"), "TB[0:02/"));
}

TEST_CASE("an engine that has drawn on its margin is not left to find its flag fallen") {
    const std::string out = nboard_game("Outflank", "quick", "clock=0.001");
    CHECK(lines_with(out, "TB[0:00.001/").size() == lines_with(out, "< go").size() + 1);
}

TEST_CASE("a trial move shows whether an unknown engine reads its clock, can be stopped, or is refused" *
          doctest::test_suite("slow")) {
    CHECK_FALSE(has(nboard_game("Mock", "quick", "clock=10"), "reads no clock"));
    const std::string out = nboard_game("Mock", "obedient", "clock=0.2");
    CHECK(has(out, "reads no clock"));
    CHECK(has(out, R"("forfeits":[0,0])"));
    check_refused(
        "outflank match --player 'command=mock_engine nboard stubborn,protocol=nboard' --player random "
        "--clock 1",
        1, "give it a depth=N");
}

}  // namespace
}  // namespace outflank::test
