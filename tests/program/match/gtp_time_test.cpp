#include "tests/program/match/matches.hpp"

namespace outflank::test {
namespace {

/// Returns the commands about time that an engine of this name gets in one game.
std::vector<std::string> time_commands(std::string_view name, std::string_view fields) {
    return lines_of(output_of(fmt::format(R"(export MOCK_NAME='{}' MOCK_COMMANDS='time_settings time_left'
        outflank match --player command=mock_engine,{} --player max-diff --games 1 --margin 100 --log log > /dev/null
        sed -n '/game 1 starts/,$s/.* < time_/time_/p' log)",
                                          name, fields)));
}

TEST_CASE("a GTP engine is never told of time that it lacks") {
    const std::vector<std::string> whole = time_commands("Mock", "clock=1.9");
    REQUIRE(whole.size() > 10);
    CHECK(whole[0] == "time_settings 1 0 0");
    CHECK(whole[1] == "time_left black 1 0");
    CHECK(time_commands("Mock", "clock=0.9").at(0) == "time_left black 0 0");
    CHECK(time_commands("Mock", "clock=0.25,fractions=on").at(0) == "time_settings 0.250 0 0");
    CHECK(time_commands("Outflank", "clock=0.25").at(1) == "time_left black 0.250 0");
    CHECK(time_commands("Edax", "clock=3.5").at(1) == "time_left black 3.500 0");
}

TEST_CASE("a move-time reaches a GTP engine before each move, and Edax in the field that it reads") {
    const std::vector<std::string> usual = time_commands("Mock", "move-time=2.5");
    REQUIRE(usual.size() > 10);
    CHECK(usual[0] == "time_settings 0 2 1");
    CHECK(std::ranges::count(usual, "time_left black 2 1") == std::ssize(usual) - 1);
    CHECK(time_commands("Edax", "move-time=2").at(0) == "time_settings 2 2 1");
}

TEST_CASE("a limit that a GTP engine cannot keep is refused at the start, with what to set") {
    const std::string match = "outflank match --player random --player 'command=mock_engine";
    const std::string timed = "export MOCK_COMMANDS=time_settings; ";
    check_refused(timed + match + ",move-time=0.5'", 1, "a move-time of at least 1");
    check_refused(timed + "MOCK_NAME=Edax " + match + ",clock=1'", 1, "a clock of at least 2 s");
    check_refused(match + " always-spin,clock=0.1'", 1, "a lower level by its own flags");
    check_refused(timed + "MOCK_NAME='GTP GRhino' " + match + " always-spin,clock=1'", 1, "a lower level");

    const Run quick = shell(match + ",clock=1000' --concurrency 2 --games 4");
    CHECK(quick.status == 0);
    CHECK(lines_with(quick.err, "takes no time limit over GTP").size() == 1);
}

}  // namespace
}  // namespace outflank::test
