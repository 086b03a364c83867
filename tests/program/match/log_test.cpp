#include "tests/program/match/matches.hpp"

namespace outflank::test {
namespace {

TEST_CASE("the log has each engine's dialogue and stderr, by thread, with no control characters") {
    const std::string log = output_of(R"sh(cat > engine <<'END'
printf 'loading \033]0;title\007 \302\233 \233\r\n' >&2; printf 'hello \033[2J\177\n'
mock_engine crash once; echo 'out of luck' >&2
END
        for run in 1 2; do
            outflank match --player 'command=sh engine,name=E' --player random --games 4 --concurrency 2 --log log > /dev/null
        done; cat log)sh");
    CHECK(lines_with(log, "# Outflank match log 1, 20").size() == 2);
    for (const char* part :
         {" 1 E * starts as sh engine\n", " E < genmove black\n", " E > = d3\n", " E ! loading ",
          " E > hello  [2J", " E ! out of luck\n", " referee * game 3 starts: E has Black, random White\n",
          "E forfeits (crash): it exited with status 0 after '=', with 'out of luck' on stderr\n"})
        CHECK_MESSAGE(has(log, part), std::string(part));
    for (const char* control : {"\x1b", "\a", "\r", "\x7f", "\xc2\x9b"}) CHECK_FALSE(has(log, control));
}

TEST_CASE("an engine that floods its stderr plays on, and the log stays small") {
    const std::string out =
        output_of(R"(echo 'head -c 3000000 /dev/zero | tr "\0" x >&2; exec mock_engine' > engine
        outflank match --player 'command=sh engine' --player random --games 1 --log log --json --timeout 200
        [ $(wc -c < log) -lt 1200000 ]; grep -c 'is left out' log)");
    CHECK(has(out, R"("forfeits":[0,0])"));
    CHECK(out.ends_with("\n1\n"));
}

TEST_CASE("a log spoils no other file, and one that cannot be written stops the match") {
    const std::string match = "outflank match --player vega --player random --games 2 ";
    check_refused(match + "--out m; cp m before; trap 'cmp m before || exit 9' EXIT; " + match + "--log m", 1,
                  "nor the log of a match");
    check_refused(match + "--out m --log ./m", 2, "the same file");
    check_refused("echo f5 > o; " + match + "--openings o --log o", 1, "also an input");
    check_refused(
        "trap '' XFSZ; ulimit -f 1; outflank match --player command=mock_engine --player random --log log", 1,
        "log: File too large");
}

}  // namespace
}  // namespace outflank::test
