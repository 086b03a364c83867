#include "tests/program/match/matches.hpp"
#include "tools/match/clients/replies.hpp"

namespace outflank::test {
namespace {

TEST_CASE("Outflank plays the same games through XBoard's protocol as from inside, passes and all") {
    const std::string out = output_of(R"(
        match='outflank match --games 12 --seed 2 --openings random:40 --player vega --player'
        $match ab-diff,depth=3 --out inside > /dev/null
        $match 'command=outflank --strategy ab-diff,protocol=xboard,depth=3' --out outside --log log | head -1
        cmp <(outflank convert inside --to moves) <(outflank convert outside --to moves); cat log)");
    CHECK(out.starts_with("vega against Outflank "));
    CHECK(has(out, "< usermove @@@@\n"));
}

/// Returns what is said in a game with an engine that has these features, and gives this answer to `go`.
Run scripted_xboard(std::string_view features, std::string_view answer, std::string_view fields) {
    return shell(fmt::format(R"(cat > engine <<'END'
while read -r command rest; do
    case $command in protover) echo 'feature {} done=1';; go) echo '{}';; esac
done
END
        outflank match --player 'command=sh engine,protocol=xboard,{}' --player max-diff --games 1 --openings none --log log && cat log)",
                             features, answer, fields));
}

TEST_CASE("an XBoard engine is given its limits, and Edax no increment") {
    const std::string usual = scripted_xboard("setboard=1", "move P@f5", "clock=90.5+2").out;
    for (const char* line : {"< level 0 1:30 2\n", "< setboard 8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1\n",
                             "< time 9050\n", "< otim ", "< P@f"})
        CHECK_MESSAGE(has(usual, line), std::string(line));
    CHECK(has(scripted_xboard("setboard=1 myname=\"Edax 4.6\"", "resign", "clock=90+2").out,
              "< level 0 1:30 0\n"));
    CHECK(has(scripted_xboard("setboard=1", "resign", "move-time=0.25").out, "< st 0.250\n"));
}

TEST_CASE("an XBoard engine's faults have their own reasons, and one that cannot play is refused") {
    CHECK(has(scripted_xboard("setboard=1", "0-1 {White resigns}", "depth=1").err, "(resignation)"));
    CHECK(has(scripted_xboard("setboard=1", "move e2e4", "depth=1").err, "(illegal-move)"));
    CHECK(has(scripted_xboard("setboard=1", "Illegal move: P@f6", "depth=1").err, "(protocol)"));
    CHECK(has(scripted_xboard("ping=0", "", "depth=1").err, "lacks the feature setboard=1"));
    CHECK(has(scripted_xboard("variants=\"normal\"", "", "depth=1").err, "does not play reversi"));
}

}  // namespace
}  // namespace outflank::test
