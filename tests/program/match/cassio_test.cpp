#include "tests/program/match/matches.hpp"
#include "tools/match/clients/replies.hpp"

namespace outflank::test {
namespace {

TEST_CASE("Outflank plays through Cassio's protocol, to a depth or on a clock") {
    const std::string match =
        "outflank match --games 2 --seed 1 --openings random:30 --margin 1000 --log log --json "
        "--player random --player command=outflank,protocol=cassio,";
    const std::string fixed = output_of(match + "depth=6; cat log");
    CHECK(has(fixed, R"("wins":0,"draws":0,"losses":2)"));
    CHECK(has(fixed, R"(["random","Outflank )"));
    CHECK(has(fixed, " -64 64 6 73\n"));
    CHECK(has(fixed, " -64 64 100\n"));
    CHECK(has(output_of(match + "clock=0.2"), R"("forfeits":[0,0])"));
}

TEST_CASE("a search that outlasts its time is stopped, and the move of the one before it is played") {
    // This engine answers only at depth 1, and a `stop` as if it had crossed the end of the search.
    const std::string out = output_of(R"(cat > engine <<'END'
while read -r prefix command position alpha beta depth rest; do
    case $command:$depth in
    midgame-search:1) echo "$position, move f5, depth 1, @73%, B+1.00 <= v <= B+1.00, f5"; echo ready.;;
    stop:) echo "$last, move d3, depth 2"; echo ready.; echo ready.;;
    get-version:) echo 'version: Script'; echo ready.;;
    init: | new-position:) echo ready.;;
    esac
    last=$position
done
END
        outflank match --player 'command=sh engine,protocol=cassio,move-time=0.5' --player max-diff --games 1 --openings none --out m 2>&1; cat m)");
    CHECK(has(out, "*]B[F5/1.00/"));
    CHECK(has(out, "Script forfeits (illegal-move)"));
}

}  // namespace
}  // namespace outflank::test
