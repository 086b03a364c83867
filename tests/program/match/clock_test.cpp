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

}  // namespace
}  // namespace outflank::test
