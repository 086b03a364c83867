#include "tests/program/match/matches.hpp"

namespace outflank::test {
namespace {

TEST_CASE("an engine may overrun its clock by the margin, once in a game and not on every move") {
    // Each move takes at least 0.02 s, and there are more than twenty.
    const std::string match =
        R"(echo 'while read -r line; do case $line in genmove*) sleep 0.02;; esac; echo "$line"; done | mock_engine' > engine
        outflank match --player 'command=sh engine,clock=0.1,depth=1' --player max-diff --games 1 --json )";
    CHECK(has(output_of(match + "--margin 100"), R"("faults":[{},{}])"));
    CHECK(has(output_of(match + "--margin 0.2"), R"("forfeits":[1,0])"));
}

TEST_CASE("a CPU clock charges for work and not for waiting, and makes another match") {
    const std::string match =
        "outflank match --player max-diff --games 1 --json --cpu-clock --margin 0 --player ";
    CHECK(has(output_of(match + "'command=mock_engine slow,clock=1'"), R"("faults":[{},{}])"));
    CHECK(has(output_of(match + "'command=mock_engine busy,clock=0.1'"), R"("faults":[{},{"time":1}])"));
    check_refused(
        "m='outflank match --player vega --player random --games 2 --out m --resume'; $m; $m --cpu-clock", 1,
        "other players, limits");
}

TEST_CASE("under a CPU clock, an engine that waits for ever or works for ever is hung" *
          doctest::test_suite("slow")) {
    const std::string match = "outflank match --player max-diff --games 1 --json --cpu-clock --player ";
    CHECK(has(output_of(match + "'command=mock_engine hang,clock=0.1' --timeout 1"), R"({"hang":1})"));
    CHECK(has(output_of(match + "'command=mock_engine spin,clock=0.1' --timeout 1000"), R"({"hang":1})"));
}

}  // namespace
}  // namespace outflank::test
