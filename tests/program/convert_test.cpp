#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("convert reports a bad game and keeps the rest, but never loses one from its own input") {
    const Run run = shell(R"(printf 'f5d6\nf5d6c3a1\nf5f6\n' > games
        outflank convert games -o games.wtb; echo $?
        outflank convert games.wtb --to wthor | outflank convert - --to moves
        outflank convert games -o games --to ggf; wc -l < games)");
    CHECK(run.out == "1\nf5d6\nf5f6\n3\n");
    CHECK(has(run.err, "games: game 2: line 2: move 4, a1: the move flips no disc"));
    CHECK(has(run.err, "games would be lost"));
}

TEST_CASE("convert replaces its input when asked to, never adds to it, and tries its output first") {
    const Run run = shell(R"(echo 1. F5 D6 > game; ln game link
        outflank convert game --to moves >> link; echo $?; cat game
        outflank convert game -o game --to moves; cat game
        echo f5a1 >> game; outflank convert - -o game --to moves < game; wc -l < game
        outflank convert absent -o no/such/file)");
    CHECK(run.out == "1\n1. F5 D6\nf5d6\n2\n");
    CHECK(has(run.err, "no/such/file"));
    CHECK_FALSE(has(run.err, "absent"));
}

TEST_CASE("a full disk is an error, and a closed pipe a clean exit") {
    const Run run = shell(R"(yes f5d6c3 | head -n 20000 > games; echo old > out
        outflank convert games --to ggf > /dev/full; echo $?
        (trap '' XFSZ; ulimit -f 1; outflank convert games --to ggf -o out); cat out; ls -A | grep -c tmp
        outflank convert games --to moves | head -n 1; echo "${PIPESTATUS[0]}")");
    CHECK(run.out == "1\nold\n0\nf5d6c3\n0\n");
    CHECK(has(run.err, "No space left"));
    CHECK(has(run.err, "out: File too large"));
}

TEST_CASE("one detector serves load, hint, analyze, book and the openings of a match") {
    const Run run = shell(R"(set -e
        printf 'My game\n1. f5 d6\n2. c3\n' > game.txt
        for format in moves grid ggf pgn sgf wthor; do
            outflank convert game.txt --to $format -o game
            printf 'load game\ntranscript\n' | outflank | grep -c f5d6c3
            outflank hint game --json --strategy random | grep -c -e '------------------X--------XX------OXX-----O-------------------- O'
            outflank analyze game --depth 1 | grep -c '^ *3  black  c3'
            outflank match --player random --player random --games 1 --openings game --out $format.ggf > /dev/null
            grep -c 'B.F5.W.D6.B.C3' $format.ggf
            outflank book add game --depth 1 --standalone --out $format.book | grep -c '4 positions'
        done
        outflank hint game.txt --strategy random | wc -l)");
    CHECK(run.status == 0);
    CHECK(std::ranges::count(lines_of(run.out), "1") == 31);
}

}  // namespace
}  // namespace outflank::test
