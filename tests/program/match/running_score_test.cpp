#include "tests/program/match/matches.hpp"

namespace outflank::test {
namespace {

TEST_CASE("the running score has the interval and the state of the SPRT, as the report does") {
    const Run run =
        shell("outflank match --player vega --player capella --games 20 --seed 1 --sprt --progress 10");
    const std::vector<std::string> lines = lines_of(run.err);
    REQUIRE(lines.size() == 2);
    CHECK(has(lines[0], "; 10 games, 50%"));
    CHECK(lines[1].starts_with("vega +19 =1 -0, Elo +636 (+301, +inf), LLR 2.20 (-2.94, 2.94); 20 games"));
    CHECK(has(run.out, "Elo +636.4, 95% interval +301.1 to +inf"));
    CHECK(has(run.out, "LLR 2.20 in (-2.94, 2.94)"));
}

TEST_CASE("a match that runs into a file gives its score unasked, unless it is told not to") {
    // The shell waits for the line, so the speed of the machine does not matter.
    const std::string out = output_of(R"(
        match='outflank match --player command=./engine --player random --player vega --games 1000000'
        printf '#!/bin/sh\nwhile read -r line; do sleep 0.005; echo "$line"; done | mock_engine\n' > engine; chmod +x engine
        $match --progress 0 2> quiet > /dev/null & first=$!
        $match 2> log > /dev/null &
        wait_until '[ -s log ]'
        kill $first $!; wait; head -1 log; grep -c ' left' quiet || true)");
    CHECK(has(out, " against "));
    CHECK(has(out, ", Elo "));
    CHECK(out.ends_with(" left\n0\n"));
}

}  // namespace
}  // namespace outflank::test
